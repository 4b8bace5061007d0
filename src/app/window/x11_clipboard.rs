//! Offers copied cells on X11 as `STRING` too. Golly takes nothing else, and egui's clipboard offers
//! only `UTF8_STRING`.

use std::error::Error;

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    SelectionRequestEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::task::Task;

x11rb::atom_manager! {
    Atoms: AtomsCookie { CLIPBOARD, TARGETS, UTF8_STRING, STRING, }
}

/// The text must be ASCII, which is the same in both. The task serves it until another is copied.
pub fn offer(text: String) -> Result<Task<()>, Box<dyn Error>> {
    let (connection, screen) = RustConnection::connect(None)?;
    let (window, root) = (connection.generate_id()?, connection.setup().roots[screen].root);
    connection.create_window(
        0,
        window,
        root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &Default::default(),
    )?;
    let atoms = Atoms::new(&connection)?.reply()?;
    connection.set_selection_owner(window, atoms.CLIPBOARD, CURRENT_TIME)?.check()?;
    Ok(Task::spawn("clipboard", move |_| {
        loop {
            match connection.wait_for_event() {
                Ok(Event::SelectionRequest(request)) => {
                    _ = answer(&connection, &atoms, &request, &text)
                }
                Ok(Event::SelectionClear(_)) | Err(_) => break,
                Ok(_) => {}
            }
        }
    }))
}

fn answer(
    connection: &RustConnection,
    atoms: &Atoms,
    request: &SelectionRequestEvent,
    text: &str,
) -> Result<(), Box<dyn Error>> {
    let SelectionRequestEvent { time, requestor, selection, target, mut property, .. } = *request;
    let targets = [atoms.TARGETS, atoms.UTF8_STRING, atoms.STRING];
    if target == atoms.TARGETS {
        connection.change_property32(
            PropMode::REPLACE,
            requestor,
            property,
            AtomEnum::ATOM,
            &targets,
        )?;
    } else if targets.contains(&target) {
        // A property may be longer than one request.
        connection.change_property8(PropMode::REPLACE, requestor, property, target, &[])?;
        for part in text.as_bytes().chunks(connection.maximum_request_bytes() / 2) {
            connection.change_property8(PropMode::APPEND, requestor, property, target, part)?;
        }
    } else {
        property = NONE;
    }
    let response_type = SELECTION_NOTIFY_EVENT;
    let notice = SelectionNotifyEvent {
        response_type,
        sequence: 0,
        time,
        requestor,
        selection,
        target,
        property,
    };
    connection.send_event(false, requestor, EventMask::NO_EVENT, notice)?;
    Ok(connection.flush()?)
}
