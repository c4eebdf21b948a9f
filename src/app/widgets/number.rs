//! A number to type or drag, within limits.

use std::cell::Cell;
use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Context, DragValue, Key, Modifiers, Response, Ui};

const REFUSAL: &str = "refusal";

/// A typed number that is past the limits becomes the nearest within them, and the player is told.
pub fn number_field<T: Numeric>(
    ui: &mut Ui,
    field: DragValue,
    range: RangeInclusive<T>,
    size: [f32; 2],
) -> Response {
    let [least, most] = [range.start(), range.end()].map(|end| end.to_f64() as f32);
    let typed = Cell::new(None);
    let read = |text: &str| typed_number(text).inspect(|number| typed.set(Some(*number as f32)));
    let response = ui.add_sized(size, field.range(range).custom_parser(read));
    if response.lost_focus() {
        // The Enter that ends the typing is not also for the page's main button.
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    }
    if let Some(typed) = typed.get().filter(|typed| !(least..=most).contains(typed))
        && !response.has_focus()
    {
        let kept = typed.clamp(least, most);
        let words = format!("This can be from {least} to {most}, so {typed} became {kept}.");
        ui.data_mut(|data| data.insert_temp(REFUSAL.into(), words));
        ui.ctx().request_repaint();
    }
    response
}

/// What a field has to tell the player. It has only its `Ui`, so it cannot raise a toast itself.
pub fn take_refusal(context: &Context) -> Option<String> {
    context.data_mut(|data| data.remove_temp(REFUSAL.into()))
}

/// A number as people type it, with a decimal comma or a unit after it.
fn typed_number(text: &str) -> Option<f64> {
    let digits = text
        .trim()
        .trim_end_matches(|sign: char| !sign.is_ascii_digit());
    digits
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_may_have_a_comma_or_a_unit_but_must_be_finite() {
        let read = ["3,25", " -12\" ", "90 mm", "NaN", "1e999"].map(typed_number);
        assert_eq!(read, [Some(3.25), Some(-12.0), Some(90.0), None, None]);
    }
}
