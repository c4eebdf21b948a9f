//! What passes between the page and the window in each frame.

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::egui::{Event, Key};
use bevy_egui::{EguiContext, EguiInput, EguiOutput, EguiPreUpdateSet};
use serde::Deserialize;
use wasm_bindgen::prelude::Closure;

use crate::app::launch::Closing;
use crate::app::notices::Notices;
use crate::app::opening::Open;
use crate::app::{idle, widgets};
use crate::browser;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum News {
    File(String),
    Link(String),
    /// A title and a text.
    Trouble(String, String),
    /// From the keyboard on screen.
    Typed(String),
    Key(String),
}

pub fn plugin(app: &mut App) {
    let between = hear
        .after(EguiPreUpdateSet::ProcessInput)
        .before(idle::rest);
    app.add_systems(Startup, listen)
        .add_systems(PreUpdate, between)
        .add_systems(Last, tell);
}

fn listen(window: Res<EventLoopProxyWrapper>) {
    let window = (**window).clone();
    let wake = Closure::<dyn Fn()>::new(move || _ = window.send_event(WinitUserEvent::WakeUp));
    browser::on_news(&wake.into_js_value());
}

fn hear(
    mut input: Single<&mut EguiInput>,
    mut notices: ResMut<Notices>,
    mut opens: MessageWriter<Open>,
) -> Result {
    for news in serde_json::from_str::<Vec<News>>(&browser::take_news())? {
        match news {
            News::File(path) => drop(opens.write(Open::File(path.into()))),
            News::Link(address) => drop(opens.write(Open::Text(address))),
            News::Trouble(title, text) => notices.error(&title, text),
            News::Typed(text) => input.events.push(Event::Text(text)),
            News::Key(name) => {
                let key = Key::from_name(&name);
                input
                    .events
                    .extend(key.into_iter().flat_map(widgets::keystroke));
            }
        }
    }
    Ok(())
}

fn tell(egui: Single<(&mut EguiContext, &EguiOutput)>, closing: Res<Closing>) {
    let (mut context, output) = egui.into_inner();
    let (zoom, output) = (context.get_mut().zoom_factor(), &output.platform_output);
    let caret = output.ime.map(|ime| ime.cursor_rect.min * zoom);
    let caret = caret.map(|at| vec![at.x, at.y]);
    browser::end_frame(caret, output.mutable_text_under_cursor, closing.held);
}
