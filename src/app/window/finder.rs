//! Files that macOS's Finder hands over. They come as a message to the application, and not as arguments.

#![expect(unsafe_code)]

use std::path::PathBuf;
use std::sync::OnceLock;

use objc2::runtime::{AnyClass, AnyObject, Imp, Sel};
use objc2::{class, msg_send, sel};
use objc2_foundation::{NSArray, NSURL};
use winit::event_loop::EventLoopProxy;

use super::UserEvent;

static PROXY: OnceLock<EventLoopProxy<UserEvent>> = OnceLock::new();

type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

/// Call once the event loop has been made. winit insists on its own delegate, which lacks the method.
pub fn open_files_through(proxy: EventLoopProxy<UserEvent>) {
    PROXY.get_or_init(|| proxy);
    // SAFETY: this is the main thread, as the event loop's is. Both messages return an object or nil, and the
    // method has the signature that its type string and `NSApplicationDelegate` give.
    unsafe {
        let application: &AnyObject = msg_send![class!(NSApplication), sharedApplication];
        let delegate: Option<&AnyObject> = msg_send![application, delegate];
        let Some(delegate) = delegate else { return };
        let class = std::ptr::from_ref::<AnyClass>(delegate.class()).cast_mut();
        let method = std::mem::transmute::<OpenUrls, Imp>(open_urls);
        _ = objc2::ffi::class_addMethod(
            class,
            sel!(application:openURLs:),
            method,
            c"v@:@@".as_ptr(),
        );
    }
}

extern "C-unwind" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
    let Some(proxy) = PROXY.get() else { return };
    for path in urls.iter().filter_map(|url| url.path()) {
        _ = proxy.send_event(UserEvent::Open(PathBuf::from(path.to_string())));
    }
}
