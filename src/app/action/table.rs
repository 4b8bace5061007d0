//! The one table of actions, with their labels, keys and hints. The keys are Golly's where they can be.

use egui::{Key, Modifiers};

use super::{Action, Action::*, Binding, Chord, Group, Menu};
use crate::app::files::{Export, Purpose};
use crate::app::{Dialog, Query, Switch, Tool};
use crate::engine::EngineChoice;
use crate::grid::{Symmetry, Turn};
use crate::rule::Extension;
use crate::session::Direction::{Down, Left, Right, Up};
use crate::session::{OnSelection as On, PasteMode};
use crate::view::Theme;

const fn row(
    action: Action,
    label: &'static str,
    chords: &'static [Chord],
    hint: &'static str,
) -> Binding {
    Binding { action, label, chords, hint }
}

const fn fill(symmetry: Symmetry) -> Binding {
    row(
        Selection(On::Fill(symmetry)),
        symmetry.label(),
        &[],
        "Fill the selection at random, with this symmetry",
    )
}

const fn key(key: Key) -> Chord {
    Chord::Key(Modifiers::NONE, key)
}

const fn shift(key: Key) -> Chord {
    Chord::Key(Modifiers::SHIFT, key)
}

const fn alt(key: Key) -> Chord {
    Chord::Key(Modifiers::ALT, key)
}

const fn ctrl(key: Key) -> Chord {
    Chord::Key(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> Chord {
    Chord::Key(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// On macOS these take the place of an action's keys. The key marked delete is Backspace there, and the
/// system keeps Cmd+Space and F11 for itself.
pub const MAC_CHORDS: &[(Action, &[Chord])] = &[
    (Selection(On::ClearInside), &[key(Key::Backspace), key(Key::Delete)]),
    (Selection(On::ClearOutside), &[shift(Key::Backspace), shift(Key::Delete)]),
    (BackOne, &[key(Key::Comma), key(Key::B)]),
    (Selection(On::AdvanceInside), &[alt(Key::Space)]),
    (Toggle(Switch::FullScreen), &[Chord::Key(Modifiers::CTRL.plus(Modifiers::MAC_CMD), Key::F)]),
];

#[rustfmt::skip]
pub const MENUS: &[Menu] = &[
    Menu("File", &[
        Group(None, &[
            row(Clear, "New empty grid", &[ctrl(Key::N)], "Empty the grid, ready for drawing"),
            row(NewSoup, "New soup", &[ctrl_shift(Key::N)], "Fill the grid at random, from a new seed"),
        ]),
        Group(None, &[
            row(Open, "Open…", &[ctrl(Key::O)], "Open a pattern file in a new tab"),
            row(Prompt(Purpose::Open), "Open by path…", &[], "Open a file without the system's dialog"),
            row(OpenClipboard, "Open clipboard", &[ctrl_shift(Key::O)], "Replace the world with the pattern on the clipboard"),
            row(Reload, "Reload", &[ctrl_shift(Key::R)], "Read the file again"),
            row(AddFolder, "Add a folder to the library…", &[], "List a folder of your own patterns in the panel"),
            row(Show(Dialog::Restore), "Restore unsaved work…", &[], "Bring back a drawing that was replaced, or left by an earlier window"),
        ]),
        Group(None, &[
            row(Save, "Save", &[ctrl(Key::S)], "Save this generation to the document's file"),
            row(SaveAs, "Save as…", &[ctrl_shift(Key::S)], "Save this generation under a new name"),
            row(Prompt(Purpose::Save), "Save by path…", &[], "Save without the system's dialog"),
        ]),
        Group(None, &[
            row(Show(Dialog::Slide), "Picture for a slide…", &[ctrl(Key::E)], "Save the selection, or else the whole, as a still, a strip or a loop of one period"),
        ]),
        Group(Some("Export"), &[
            row(Action::Export(Export::Picture), "Save picture…", &[ctrl_shift(Key::E)], "Save the view as a PNG"),
            row(Action::Export(Export::Animation), "Record animation…", &[ctrl_shift(Key::G)], "Start or finish recording the view as a GIF or a video"),
            row(Action::Export(Export::Graph), "Save population…", &[], "Save the population graph as CSV"),
            row(Action::Export(Export::Search), "Save search…", &[], "Save the soup search, to carry on or merge later"),
        ]),
        Group(Some("Scripts"), &[
            row(RunScript, "Run script…", &[ctrl_shift(Key::L)], "Run a Lua script, written for Golly or for Zivot"),
            row(RunClipboard, "Run clipboard", &[], "Run the text on the clipboard as a script"),
            row(Toggle(Switch::Console), "Console", &[key(Key::F12)], "Type Lua, and see what scripts print"),
        ]),
        Group(Some("Tabs"), &[
            row(NewTab, "New tab", &[ctrl(Key::T)], "Open an empty tab"),
            row(CloseTab, "Close tab", &[ctrl(Key::W)], "Close this tab; unsaved work is put aside"),
            row(NextTab, "Next tab", &[Chord::Key(Modifiers::CTRL, Key::Tab), ctrl(Key::PageDown)], "Go to the tab on the right"),
            row(PreviousTab, "Previous tab", &[Chord::Key(Modifiers::CTRL.plus(Modifiers::SHIFT), Key::Tab), ctrl(Key::PageUp)], "Go to the tab on the left"),
            row(ReopenTabs, "Reopen last tabs", &[ctrl_shift(Key::T)], "Open the tabs that Zivot had when it last closed"),
        ]),
        Group(None, &[
            row(Quit, "Quit", &[ctrl(Key::Q)], "Close the window"),
        ]),
    ]),
    Menu("Edit", &[
        Group(None, &[
            row(Undo, "Undo", &[ctrl(Key::Z), key(Key::Z)], "Take back the last change or run"),
            row(Redo, "Redo", &[ctrl_shift(Key::Z), ctrl(Key::Y), shift(Key::Z)], "Do again what was undone"),
        ]),
        Group(None, &[
            row(Selection(On::Cut), "Cut", &[ctrl(Key::X)], "Copy the selection, and clear it"),
            row(Selection(On::Copy), "Copy", &[ctrl(Key::C)], "Put the selection on the clipboard, as RLE"),
            row(Paste, "Paste", &[ctrl(Key::V), key(Key::V)], "Pick up the pattern on the clipboard; a click stamps it"),
        ]),
        Group(Some("Copy as"), &[
            row(CopyForForum, "Copy for a forum", &[alt(Key::C)], "Copy the selection, or else the whole, as RLE with this view and speed"),
            row(CopyApgcode, "Copy apgcode", &[], "Copy the code of the selected object, or else of the whole"),
        ]),
        Group(Some("Pasting"), &[
            row(SetPasteMode(PasteMode::Or), "Or", &[], "A paste adds its cells"),
            row(SetPasteMode(PasteMode::Copy), "Copy over", &[], "A paste replaces its whole rectangle"),
            row(SetPasteMode(PasteMode::Xor), "Xor", &[], "A paste flips the cells under its own"),
            row(SetPasteMode(PasteMode::And), "And", &[], "A paste keeps only the cells under its own"),
            row(NextPasteMode, "Next paste mode", &[shift(Key::M)], "Go through the paste modes"),
            row(NextAnchor, "Next paste anchor", &[shift(Key::L)], "Hold a paste by another corner, or by its middle"),
            row(NextPhase, "Next phase", &[key(Key::N)], "Step the paste one generation, by itself"),
            row(PreviousPhase, "Previous phase", &[key(Key::P)], "Step the paste back one generation, or round to its last phase"),
        ]),
        Group(Some("Tools"), &[
            row(Use(Tool::Pan), "Pan", &[key(Key::F5)], "Drag to move the view; the middle and right buttons always do"),
            row(Use(Tool::Draw), "Draw", &[key(Key::F2)], "Drag to bring cells to life; start on a live one to erase"),
            row(Use(Tool::Line), "Line", &[shift(Key::F2)], "Drag to draw a line; start with Shift for a straight or diagonal one"),
            row(Use(Tool::Rectangle), "Rectangle", &[shift(Key::R)], "Drag to draw a rectangle; start with Shift for a square"),
            row(Use(Tool::Flood), "Flood fill", &[shift(Key::B)], "Click to fill an enclosed area, or to empty a filled one"),
            row(Use(Tool::Erase), "Erase", &[key(Key::E)], "Drag to erase cells"),
            row(Use(Tool::Soup), "Soup", &[key(Key::U)], "Drag to brush on random cells"),
            row(Use(Tool::Select), "Select", &[key(Key::F4)], "Drag to select, or to move the selection; Shift+click resizes it"),
            row(Use(Tool::Pick), "Pick a state", &[key(Key::F3)], "Click a cell to draw in its state"),
            row(NextTool, "Next tool", &[key(Key::C)], "Go through the tools"),
        ]),
        Group(Some("States"), &[
            row(NextState, "Next state", &[Chord::Symbol("}")], "Draw in the rule's next state"),
            row(PreviousState, "Previous state", &[Chord::Symbol("{")], "Draw in the rule's previous state"),
        ]),
        Group(Some("Convert the rule"), &[
            row(Convert(Some(Extension::History)), "Convert to History", &[alt(Key::H)], "Add states for trails, marks and walls to the rule"),
            row(Convert(Some(Extension::Super)), "Convert to Super", &[alt(Key::G)], "Add History's states to the rule, and more colours and labels"),
            row(Convert(Some(Extension::Investigator)), "Convert to Investigator", &[alt(Key::I)], "Add fixed cells that kill, give birth or count as alive to the rule"),
            row(Convert(None), "Convert to the plain rule", &[alt(Key::J)], "Keep the live cells, and clear all marks"),
        ]),
        Group(None, &[
            row(TypeRule, "Type a rule", &[alt(Key::R)], "Go to the rule's field"),
            row(Show(Dialog::Notes), "Name and comments…", &[shift(Key::I)], "Edit the pattern's name, author and comments"),
            row(Show(Dialog::Label), "Add a label…", &[alt(Key::L)], "Put a text on the cells, at the pointer"),
        ]),
    ]),
    Menu("Selection", &[
        Group(None, &[
            row(SelectAll, "Select all", &[ctrl(Key::A), key(Key::A)], "Select the box around the live cells"),
            row(Selection(On::Deselect), "Deselect", &[key(Key::K), ctrl(Key::K)], "Select nothing"),
            row(Selection(On::Shrink), "Shrink", &[key(Key::S)], "Shrink the selection to its live cells"),
        ]),
        Group(None, &[
            row(Selection(On::ClearInside), "Clear inside", &[key(Key::Delete)], "Erase the selected cells"),
            row(Selection(On::ClearOutside), "Clear outside", &[shift(Key::Delete)], "Erase all but the selected cells"),
            row(Selection(On::Invert), "Invert", &[ctrl(Key::I)], "Swap live and empty cells in the selection"),
            row(Selection(On::Fill(Symmetry::None)), "Random fill", &[ctrl(Key::Num5)], "Fill the selection at the soup's density, or with none the grid"),
        ]),
        Group(Some("Symmetric fill"), &[
            fill(Symmetry::LeftRight), fill(Symmetry::TopBottom), fill(Symmetry::Diagonal), fill(Symmetry::HalfTurn),
            fill(Symmetry::BothAxes), fill(Symmetry::BothDiagonals), fill(Symmetry::QuarterTurn), fill(Symmetry::Full),
        ]),
        Group(None, &[
            row(Action::Turn(Turn::Clockwise), "Rotate clockwise", &[Chord::Symbol(">")], "Turn the paste or the selection clockwise, on hexagons by a sixth"),
            row(Action::Turn(Turn::Anticlockwise), "Rotate anticlockwise", &[Chord::Symbol("<")], "Turn the paste or the selection anticlockwise"),
            row(Action::Turn(Turn::FlipX), "Flip left and right", &[key(Key::X)], "Mirror the paste or the selection from left to right"),
            row(Action::Turn(Turn::FlipY), "Flip top and bottom", &[key(Key::Y)], "Mirror the paste or the selection from top to bottom"),
        ]),
        Group(None, &[
            row(Selection(On::AdvanceInside), "Advance inside", &[ctrl(Key::Space)], "Step only the selected cells, and not the counter"),
            row(Selection(On::AdvanceOutside), "Advance outside", &[shift(Key::Space)], "Step all but the selected cells, and not the counter"),
        ]),
        Group(Some("Nudge the cells"), &[
            row(Selection(On::Nudge(Left)), "Nudge left", &[alt(Key::ArrowLeft)], "Move the selected cells by one"),
            row(Selection(On::Nudge(Right)), "Nudge right", &[alt(Key::ArrowRight)], "Move the selected cells by one"),
            row(Selection(On::Nudge(Up)), "Nudge up", &[alt(Key::ArrowUp)], "Move the selected cells by one"),
            row(Selection(On::Nudge(Down)), "Nudge down", &[alt(Key::ArrowDown)], "Move the selected cells by one"),
        ]),
        Group(Some("Move the frame"), &[
            row(MoveFrame(Left), "Frame left", &[ctrl(Key::ArrowLeft)], "Move the selection without its cells, or start one"),
            row(MoveFrame(Right), "Frame right", &[ctrl(Key::ArrowRight)], "Move the selection without its cells, or start one"),
            row(MoveFrame(Up), "Frame up", &[ctrl(Key::ArrowUp)], "Move the selection without its cells, or start one"),
            row(MoveFrame(Down), "Frame down", &[ctrl(Key::ArrowDown)], "Move the selection without its cells, or start one"),
        ]),
        Group(Some("Resize the frame"), &[
            row(Stretch(Left), "Narrower", &[shift(Key::ArrowLeft)], "Resize the selection, or start one"),
            row(Stretch(Right), "Wider", &[shift(Key::ArrowRight)], "Resize the selection, or start one"),
            row(Stretch(Up), "Shorter", &[shift(Key::ArrowUp)], "Resize the selection, or start one"),
            row(Stretch(Down), "Taller", &[shift(Key::ArrowDown)], "Resize the selection, or start one"),
        ]),
    ]),
    Menu("Time", &[
        Group(None, &[
            row(RunOrPause, "Run or pause", &[key(Key::Space), key(Key::Enter)], "Run or pause"),
            row(Pause, "Stop", &[key(Key::Escape)], "Cancel slow work, drop a paste, pause, or else leave full screen"),
        ]),
        Group(None, &[
            row(StepOne, "Next generation", &[key(Key::Period)], "Advance one generation"),
            row(BackOne, "Previous generation", &[key(Key::Comma), key(Key::B), key(Key::Backspace)], "Go back one generation"),
            row(Step, "Step forward", &[key(Key::Backslash), key(Key::Tab)], "Advance by the step size"),
            row(Back, "Step back", &[key(Key::Pipe), shift(Key::Backslash)], "Go back by the step size"),
            row(Show(Dialog::GoTo), "Go to generation…", &[shift(Key::N)], "Go forward or back to any generation"),
            row(Reset, "Reset", &[ctrl(Key::R), key(Key::R)], "Go back to the starting cells"),
        ]),
        Group(None, &[
            row(Faster, "Faster", &[key(Key::Plus), key(Key::Equals)], "Go faster, and past flat out take ever longer steps"),
            row(Slower, "Slower", &[key(Key::Minus)], "Go slower"),
            row(Hyperspeed, "Hyperspeed", &[key(Key::H)], "Run with a step that keeps doubling"),
            row(UsualSpeed, "Usual speed", &[key(Key::Num0)], "Go back to 30 generations a second, one at a time"),
        ]),
        Group(None, &[
            row(Toggle(Switch::PauseWhenSettled), "Pause when settled", &[], "Pause once the cells have died or repeat, and say the period"),
            row(Toggle(Switch::Loop), "Loop", &[], "Go back to the start where the pattern's LOOP command says"),
            row(Toggle(Switch::SpaceSteps), "Space steps, as in Golly", &[], "Make Space advance one generation; Enter still runs"),
        ]),
        Group(Some("Engine"), &[
            row(SetEngine(EngineChoice::Auto), "Automatic engine", &[], "Step with whichever engine is fastest, as the pattern changes"),
            row(SetEngine(EngineChoice::Gpu), "GPU engine", &[], "Step with compute shaders"),
            row(SetEngine(EngineChoice::Cpu), "CPU engine", &[], "Step with vector instructions on every core"),
            row(SetEngine(EngineChoice::HashLife), "HashLife engine", &[], "Leap through whatever repeats"),
        ]),
    ]),
    Menu("View", &[
        Group(None, &[
            row(Fit, "Fit", &[key(Key::F)], "Bring every live cell into view"),
            row(FitSelection, "Fit selection", &[shift(Key::F)], "Bring the selection into view"),
            row(Toggle(Switch::Follow), "Follow the pattern", &[key(Key::T)], "Keep the live cells in view as they move"),
            row(Toggle(Switch::Track), "Move with the ship", &[shift(Key::T)], "Move the view at the speed of the selected ship, or else of the whole"),
        ]),
        Group(Some("Zoom"), &[
            row(ZoomIn, "Zoom in", &[key(Key::CloseBracket)], "Zoom in; the wheel zooms at the pointer"),
            row(ZoomOut, "Zoom out", &[key(Key::OpenBracket)], "Zoom out; the wheel zooms at the pointer"),
            row(Scale(1), "Scale 1:1", &[key(Key::Num1)], "Zoom to 1 point a cell"),
            row(Scale(2), "Scale 1:2", &[key(Key::Num2)], "Zoom to 2 points a cell"),
            row(Scale(4), "Scale 1:4", &[key(Key::Num4)], "Zoom to 4 points a cell"),
            row(Scale(8), "Scale 1:8", &[key(Key::Num8)], "Zoom to 8 points a cell"),
            row(Scale(16), "Scale 1:16", &[key(Key::Num6)], "Zoom to 16 points a cell"),
            row(Scale(32), "Scale 1:32", &[key(Key::Num3)], "Zoom to 32 points a cell"),
        ]),
        Group(Some("Look around"), &[
            row(Pan(Left), "Look left", &[key(Key::ArrowLeft)], "Pan the view"),
            row(Pan(Right), "Look right", &[key(Key::ArrowRight)], "Pan the view"),
            row(Pan(Up), "Look up", &[key(Key::ArrowUp)], "Pan the view"),
            row(Pan(Down), "Look down", &[key(Key::ArrowDown)], "Pan the view"),
        ]),
        Group(None, &[
            row(Toggle(Switch::Why), "Show why", &[key(Key::W)], "Show each cell's live neighbours, and what will become of it"),
            row(Toggle(Switch::GridLines), "Grid lines", &[key(Key::L)], "Show lines between the cells, up close"),
        ]),
        Group(Some("Colours and icons"), &[
            row(Toggle(Switch::Ages), "Colour by age", &[], "Colour each cell by how long it has lived"),
            row(Toggle(Switch::Trails), "Fading trails", &[], "Let cells leave a trail that fades"),
            row(Toggle(Switch::Icons), "Icons", &[], "Show the icons of a rule's states, up close"),
        ]),
        Group(Some("Theme"), &[
            row(SetTheme(Theme::Night), "Night", &[], "A dark theme, mint on black"),
            row(SetTheme(Theme::Paper), "Paper", &[], "A light theme, ink on white"),
            row(SetTheme(Theme::Classic), "Classic", &[], "A dark theme, white on grey as in Golly"),
            row(SetTheme(Theme::ColourSafe), "Colour-safe", &[], "A theme in blues and yellows, for colour blindness"),
        ]),
        Group(None, &[
            row(Toggle(Switch::Graph), "Population graph", &[key(Key::G)], "Plot the population against the generation"),
            row(Toggle(Switch::Minimap), "Minimap", &[key(Key::M)], "Show a map of the whole while only a part is in view"),
            row(Toggle(Switch::Notes), "Notes", &[key(Key::I)], "Show the pattern's name, author and comments"),
            row(Toggle(Switch::Labels), "Labels", &[], "Show the pattern's labels"),
        ]),
        Group(Some("Logarithmic axes"), &[
            row(Toggle(Switch::Logarithmic), "Logarithmic graph", &[], "Plot the population on a logarithmic scale"),
            row(Toggle(Switch::LogarithmicTime), "Logarithmic time", &[], "Lay the timeline and the graph out by powers of ten"),
        ]),
        Group(None, &[
            row(Toggle(Switch::Panel), "Side panel", &[key(Key::F9)], "Show or hide the panel"),
            row(Toggle(Switch::FullScreen), "Full screen", &[key(Key::F11)], "Fill the screen with cells, and hide the rest"),
        ]),
    ]),
    Menu("Explore", &[
        Group(None, &[
            row(Ask(Query::Identity), "Identify", &[key(Key::F6)], "Find out what kind of pattern the selection is, or else the whole"),
            row(Ask(Query::Census), "Count the objects", &[shift(Key::F6)], "Take a census of the selection, or else the whole, and find each object"),
            row(Ask(Query::Collisions), "Fire a glider at it", &[], "List all that a glider, or the ship in hand, can do to the selection"),
            row(Ask(Query::Parent), "Find a parent", &[key(Key::F7)], "Find cells that step to these, or prove this a Garden of Eden"),
            row(Ask(Query::Grandparent), "Find a grandparent", &[shift(Key::F7)], "Find cells that step to these in two generations"),
        ]),
        Group(None, &[
            row(Search, "Search soups", &[shift(Key::F8)], "Run soups in this rule in the background, and see what comes out"),
            row(Show(Dialog::Explorer), "Rule explorer…", &[key(Key::F8)], "Watch many rules side by side, and pick one"),
            row(Compare, "Compare two rules", &[], "Copy these cells to a new tab under another rule, side by side"),
            row(SideBySide, "Side by side", &[], "Show this tab beside the next, with linked view and time"),
            row(Toggle(Switch::Differences), "Mark differences", &[key(Key::D)], "Colour the cells that differ between two tabs that are side by side"),
        ]),
    ]),
    Menu("Help", &[
        Group(None, &[
            row(Tour, "Take the tour", &[], "See the rules at work, and each kind of pattern"),
            row(Show(Dialog::Help), "Life and the keys", &[key(Key::F1), key(Key::Questionmark)], "Explain Life, and list every key"),
            row(Show(Dialog::Palette), "Find anything…", &[ctrl(Key::P), ctrl_shift(Key::P)], "Search every command, pattern, rule and script by name"),
            row(FocusMenus, "Go to the menus", &[key(Key::F10)], "Put the keyboard on the menus; Tab goes on to the panel"),
        ]),
    ]),
];
