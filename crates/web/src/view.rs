//! All of the page but its picture, as data for site/view.js to make into HTML.

use draughts_app::ui::{Control, HelpLine, Key};
use draughts_app::{App, Place};
use serde::Serialize;

use crate::keys::{self, reworded};

#[derive(Serialize)]
pub(crate) struct View {
    title: String,
    places: Vec<Button>,
    prompt: String,
    choices: Vec<Button>,
    note: String,
    controls: Vec<Button>,
    view_controls: Vec<Button>,
    help_control: Button,
    help: Option<Vec<Help>>,
    screen: String,
    /// Whether the picture shares the canvas, and so wants more of a small screen.
    is_crowded: bool,
    /// The name of the download, if a game is shown that can be shared.
    file: Option<&'static str>,
}

#[derive(Serialize)]
struct Button {
    /// What to give to `Page::press`.
    id: String,
    label: String,
    on: Option<bool>,
    has_shortcut: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Help {
    Heading(String),
    Text(String),
    Key(String, String),
}

/// Every control on offer.
pub(crate) fn controls(app: &App) -> Vec<Control> {
    let groups = [
        app.places(),
        app.status().choices,
        app.controls(),
        app.view_controls(),
        vec![app.help_control()],
    ];
    groups.concat()
}

impl View {
    pub(crate) fn of(app: &mut App, file: Option<&'static str>) -> Self {
        let (status, all) = (app.status(), controls(app));
        let buttons = |controls: Vec<Control>| controls.into_iter().map(Button::from).collect();
        let is_panel = |it: &Control| matches!(it.key, Key::KEYBOARD | Key::INSIDE);
        let help = |page: Vec<HelpLine>| page.into_iter().filter_map(|it| Help::of(it, &all));
        Self {
            title: app.title(),
            places: buttons(app.places()),
            prompt: reworded(status.prompt),
            choices: buttons(status.choices),
            note: reworded(status.note.unwrap_or_default()),
            controls: buttons(app.controls()),
            view_controls: buttons(app.view_controls()),
            help_control: app.help_control().into(),
            help: app.help().map(|page| help(page).collect()),
            screen: app.screen_text(),
            is_crowded: app.scenes().place() == Place::SideBySide
                || all.iter().any(|it| is_panel(it) && it.on == Some(true)),
            file,
        }
    }
}

impl From<Control> for Button {
    fn from(control: Control) -> Self {
        Self {
            id: control.key.to_string(),
            label: control.label,
            on: control.on,
            has_shortcut: keys::is_given(control.key),
        }
    }
}

impl Help {
    /// A key that is the browser's gives way to its button, or is left out.
    fn of(line: HelpLine, controls: &[Control]) -> Option<Self> {
        Some(match line {
            HelpLine::Heading(text) => Self::Heading(text),
            HelpLine::Text(text) => Self::Text(reworded(text)),
            HelpLine::Key(key, meaning) => {
                let stands_in =
                    |it: &&Control| it.key.to_string() == key && !keys::is_given(it.key);
                let button = controls.iter().find(stands_in);
                let key = button.map_or_else(|| reworded(key.clone()), |it| it.label.clone());
                (!key.starts_with("Tab")).then(|| Self::Key(key, reworded(meaning)))?
            }
        })
    }
}
