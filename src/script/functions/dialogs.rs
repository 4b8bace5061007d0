//! Messages, questions, events, time, and ending the script.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{Library, Text, text_of};
use crate::script::errors;
use crate::script::sandbox::with_only_lines_and_tabs;
use crate::script::state::Script;
use crate::script::{PathKind, Question};

/// A sleeping script looks for a stop this often.
const NAP: Duration = Duration::from_millis(10);

type Optional = Option<Text>;

pub fn add_to(g: &Library<'_>) -> mlua::Result<()> {
    for name in ["show", "error"] {
        g.add(name, |_, script, Text(text): Text| {
            script.host.show(&with_only_lines_and_tabs(&text))
        })?;
    }
    for (name, is_warning) in [("note", false), ("warn", true)] {
        g.add(name, move |_, script, Text(text): Text| {
            answer(script, Question::Note { text: with_only_lines_and_tabs(&text), is_warning })
                .map(drop)
        })?;
    }
    g.add("getstring", |_, script, (prompt, initial, title): (Text, Optional, Optional)| {
        let [prompt, initial, title] = [Some(prompt), initial, title].map(shown);
        let text = answer(script, Question::Text { title, prompt, initial: initial.clone() })?;
        // What the user types may name a file. What the script put there does not.
        if text != initial {
            script.access.allow_file(&script.access.absolute(&text), true);
        }
        Ok(text)
    })?;
    g.add("savechanges", |_, script, (query, text): (Optional, Optional)| {
        let question = Question::SaveChanges { query: shown(query), text: shown(text) };
        Ok(script.ask_user(question)?.unwrap_or("cancel".to_owned()))
    })?;
    g.add(
        "opendialog",
        |_,
         script,
         (title, types, folder, name, must_exist): (
            Optional,
            Optional,
            Optional,
            Optional,
            Option<bool>,
        )| {
            let kind = match (types.is_some_and(|it| it.0 == "dir"), must_exist) {
                (true, _) => PathKind::Folder,
                (_, Some(false)) => PathKind::Save,
                _ => PathKind::Open,
            };
            pick(script, kind, [title, folder, name].map(shown))
        },
    )?;
    g.add(
        "savedialog",
        |_, script, (title, _, folder, name): (Optional, Optional, Optional, Optional)| {
            pick(script, PathKind::Save, [title, folder, name].map(shown))
        },
    )?;

    g.add("getevent", |_, script, takes: Option<bool>| {
        let mut screen = script.screen.lock();
        screen.takes_events = takes.unwrap_or(true);
        Ok(takes.unwrap_or(true).then(|| screen.events.pop_front()).flatten().unwrap_or_default())
    })?;
    g.add("doevent", |_, script, Text(event): Text| {
        if !event.is_empty() {
            script.host.do_event(event);
        }
        Ok(())
    })?;

    g.add("os", |_, _, (): ()| {
        Ok(match std::env::consts::OS {
            "windows" => "Windows",
            "macos" => "Mac",
            _ => "Linux",
        })
    })?;
    g.add("millisecs", |_, script, (): ()| Ok(script.started_at.elapsed().as_secs_f64() * 1000.0))?;
    g.add("sleep", |_, script, milliseconds: f64| {
        let length = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default();
        let started = Instant::now();
        while let Some(left) = length.checked_sub(started.elapsed()) {
            script.interruption.check()?;
            std::thread::sleep(left.min(NAP));
        }
        Ok(())
    })?;
    g.add("check", |_, script, may_stop: bool| {
        script.interruption.is_put_off.set(!may_stop);
        Ok(())
    })?;
    g.add("exit", |lua, script, text: Optional| -> anyhow::Result<()> {
        let text = shown(text);
        script.exit_message =
            Some(if text.is_empty() { text } else { errors::at_place(lua, &text) });
        Err(script.interruption.abort().into())
    })?;
    g.add_unchecked("continue", |_, script, text: Optional| {
        script.interruption.is_aborting.set(false);
        let error = Some(shown(text)).filter(|it| !it.is_empty() && !errors::is_abort(it));
        script.caught_error = error.or(script.caught_error.take());
        Ok(())
    })
}

fn shown(text: Optional) -> String {
    with_only_lines_and_tabs(&text.unwrap_or_default().0)
}

/// Cancelling ends the script.
fn answer(script: &mut Script, question: Question) -> anyhow::Result<String> {
    script.ask_user(question)?.ok_or_else(|| script.interruption.abort().into())
}

/// What the user picks, the script may touch. Cancelling gives no text.
fn pick(
    script: &mut Script,
    kind: PathKind,
    [title, folder, name]: [String; 3],
) -> anyhow::Result<String> {
    // Golly's own folder is what scripts suggest for want of another, and it is no place for a user's files.
    let folder = Some(script.access.absolute(&folder)).filter(|it| {
        it.is_dir() && !folder.is_empty() && script.access.golly.as_deref() != Some(it)
    });
    let folder = folder.map_or_else(std::env::current_dir, Ok)?;
    let suggestion = folder.join(Path::new(&name).file_name().unwrap_or_default());
    let Some(path) = script.ask_user(Question::Path { kind, title, suggestion })? else {
        return Ok(String::new());
    };
    let path = std::path::absolute(path)?;
    match kind {
        PathKind::Folder => script.access.allow_folder(&path, true),
        _ => script.access.allow_file(&path, kind == PathKind::Save),
    }
    Ok(text_of(&if kind == PathKind::Folder { path.join("") } else { path }))
}
