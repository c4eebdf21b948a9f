//! Repaints a miniature in its squad's colour.

/// For each of a body's two paints: the light at its crown, its flank and its edge, from -1 for
/// black to 1 for white.
const SHADES: [(&str, [f32; 3]); 2] = [("", [0.5, 0.0, -0.42]), ("-dark", [0.18, -0.24, -0.58])];

/// The drawing with its `livery` paints and its base's rim in `colour`, if that is `rrggbb`.
pub fn painted(drawing: String, colour: &str) -> String {
    let Some(channels) = channels(colour) else {
        return drawing;
    };
    let paints: String = SHADES
        .map(|(suffix, lights)| {
            let [crown, flank, edge] = lights.map(|light| lit(channels, light));
            format!(
                r#"<radialGradient id="squad{suffix}" cy=".42" r=".62">
            <stop stop-color="{crown}"/><stop offset=".55" stop-color="{flank}"/>
            <stop offset="1" stop-color="{edge}"/></radialGradient>"#
            )
        })
        .concat();
    drawing
        .replace("url(#livery", "url(#squad")
        .replace("currentColor", &lit(channels, 0.0))
        .replace("</svg>", &(paints + "</svg>"))
}

fn channels(colour: &str) -> Option<[u8; 3]> {
    let is_hex: bool = colour.len() == 6 && colour.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, red, green, blue] = u32::from_str_radix(colour, 16).ok()?.to_be_bytes();
    is_hex.then_some([red, green, blue])
}

fn lit(channels: [u8; 3], light: f32) -> String {
    let toward: f32 = if light > 0.0 { 255.0 } else { 0.0 };
    let [red, green, blue] = channels
        .map(f32::from)
        .map(|value| (value + (toward - value) * light.abs()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
