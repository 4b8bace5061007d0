//! Errors as scripts and users see them: text that starts with a file and a line.

use mlua::{Error, Lua};

use super::interruption::Abort;

/// The name of Zivot's own Lua, which no message should blame.
pub const PRELUDE_NAME: &str = "=zivot";

/// The error that Lua gets for a function that has failed.
pub fn to_lua(error: anyhow::Error) -> Error {
    match error.downcast::<Error>() {
        Ok(error) => error,
        Err(error) => Error::runtime(format!("{error:#}")),
    }
}

/// Such as `goto.lua:12`, for the innermost call that a script made.
pub fn place(lua: &Lua) -> Option<String> {
    let frames = (0..).map_while(|level| {
        lua.inspect_stack(level, |frame| {
            let source = frame.source();
            let line =
                frame.current_line().filter(|_| source.source.as_deref() != Some(PRELUDE_NAME));
            let name = source.source.as_deref().and_then(|it| it.strip_prefix('@'));
            Some(format!("{}:{}", name.or(source.short_src.as_deref())?, line?))
        })
    });
    frames.flatten().next()
}

pub fn at_place(lua: &Lua, text: &str) -> String {
    place(lua).map_or(text.to_owned(), |place| format!("{place}: {text}"))
}

/// Without the tracebacks that mlua wraps it in.
pub fn cause_of(error: &Error) -> String {
    match error {
        Error::CallbackError { cause, .. } => cause_of(cause),
        Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => text.clone(),
        Error::MemoryError(_) => "not enough memory".to_owned(),
        Error::BadArgument { pos, cause, .. } => format!("argument {pos}: {}", cause_of(cause)),
        Error::FromLuaConversionError { from: "number", to, .. } if to.starts_with(['i', 'u']) => {
            "a whole number is needed".to_owned()
        }
        Error::FromLuaConversionError { from, to, .. } => {
            let needed = match to.as_str() {
                "i64" | "u64" | "u8" | "usize" | "f64" => "a number",
                "Vec" | "table" => "a table",
                _ => "text",
            };
            format!(
                "{needed} is needed, and this is {}",
                if *from == "nil" { "missing" } else { from }
            )
        }
        other => other.to_string(),
    }
}

/// A function's error, for a message handler that runs while the function is still on the stack.
pub fn describe(lua: &Lua, error: &Error) -> String {
    let cause = cause_of(error);
    if is_abort(&cause) {
        return cause;
    }
    let is_about_argument = cause.starts_with("argument ");
    let names = (1..4).filter_map(|level| {
        lua.inspect_stack(level, |it| {
            it.names().name.filter(|_| it.current_line().is_none()).map(String::from)
        })?
    });
    match names.take(1).find(|_| is_about_argument) {
        Some(name) => at_place(lua, &format!("{name}, {cause}")),
        None => at_place(lua, &cause),
    }
}

pub fn is_abort(text: &str) -> bool {
    text.contains(&Abort.to_string())
}
