//! All of the page but its picture, as data for site/scripts/view.js to make into HTML.

use draughts_app::notice::Severity;
use draughts_app::scene::Control;
use draughts_app::ui::HelpLine;
use draughts_app::{Action, App, Notice, Remedy};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct View {
    title: String,
    places: Vec<Button>,
    prompt: String,
    choices: Vec<Button>,
    note: String,
    controls: Vec<Button>,
    help_control: Button,
    help: Option<Vec<HelpLine>>,
    screen: String,
    cursor: Option<String>,
    inside: Option<String>,
    /// Whether there is a game to download or share.
    has_game: bool,
}

#[derive(Serialize)]
struct Button {
    id: String,
    label: String,
    on: Option<bool>,
    key: Option<String>,
    rank: u8,
}

/// A notice about something that was opened.
#[derive(Serialize)]
pub(crate) struct Message<'a> {
    is_error: bool,
    text: String,
    details: &'a [String],
    /// For a listing that can be read in two ways, the label and the dialect of each.
    readings: Vec<(&'a str, String)>,
}

fn id_of(action: Action) -> String {
    format!("{action:?}")
}

/// What a button asks for, if it is still on offer.
pub(crate) fn action_with_id(app: &App, id: &str) -> Option<Action> {
    let groups = [
        app.places(),
        app.status().choices,
        app.controls(),
        app.view_controls(),
        vec![app.help_control()],
    ];
    let mut actions = groups.into_iter().flatten().map(|control| control.action);
    actions.find(|&action| id_of(action) == id)
}

/// Where there is no room for every control, those with the highest ranks go behind More.
fn rank(control: &Control, is_reading: bool) -> u8 {
    use Action::*;
    match control.action {
        // Pause and Step come with it, and must not push it out.
        Inside if control.on == Some(true) => 2,
        Forward if is_reading => 0,
        Back if is_reading => 1,
        Undo | Step | Pause | Break => 2,
        NextRecord | FullSpeed => 3,
        Hint | Redo | NewGame | StartAgain | PreviousRecord => 4,
        Inside | Keyboard | Back | Forward => 5,
        Look | TurnBoard | LoadFromTape | TwoPlayers | SkipRecords(_) => 7,
        _ => 6,
    }
}

impl View {
    pub(crate) fn of(app: &App) -> Self {
        let status = app.status();
        let is_reading =
            (status.choices.iter()).any(|choice| choice.action == Action::PlayFromHere);
        let button = |control: Control| Button {
            id: id_of(control.action),
            rank: rank(&control, is_reading),
            label: control.label,
            on: control.on,
            key: control.key.map(|key| key.to_string()),
        };
        let buttons = |controls: Vec<Control>| controls.into_iter().map(button).collect();
        let notes = status.notices.iter().map(|notice| app.sentence(notice));
        Self {
            title: app.title(),
            places: buttons(app.places()),
            note: Vec::from_iter(notes).join(" "),
            prompt: status.prompt,
            choices: buttons(status.choices),
            controls: buttons([app.controls(), app.view_controls()].concat()),
            help_control: button(app.help_control()),
            help: app.help(),
            screen: app.screen_text(),
            cursor: app.cursor_text(),
            inside: app.inside_text(),
            has_game: app.document().is_some(),
        }
    }
}

impl<'a> Message<'a> {
    pub(crate) fn of(app: &App, notice: &'a Notice) -> Self {
        Self {
            is_error: notice.severity == Severity::Error,
            text: app.sentence(notice),
            details: &notice.details,
            readings: match &notice.remedy {
                Some(Remedy::NameDialect(choices)) if notice.severity == Severity::Error => {
                    let choices = choices.iter();
                    choices
                        .map(|choice| (&*choice.label, choice.dialect.to_string()))
                        .collect()
                }
                _ => Vec::new(),
            },
        }
    }
}
