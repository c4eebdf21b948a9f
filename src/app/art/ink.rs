//! Colours that can be constants.

use resvg::tiny_skia::Color;

/// Red, green, blue and opacity, each from 0 to 1.
#[derive(Clone, Copy)]
pub struct Ink(pub [f32; 4]);

impl Ink {
    pub const BLACK: Self = Self::hex(0x050406);
    pub const WHITE: Self = Self::hex(0xfff8ea);

    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        let full = u8::MAX as f32;
        Self([
            red as f32 / full,
            green as f32 / full,
            blue as f32 / full,
            1.0,
        ])
    }

    pub const fn opacity(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, opacity])
    }

    /// Lighter above 1 and darker below it.
    pub const fn lit(self, light: f32) -> Self {
        let [red, green, blue, opacity] = self.0;
        Self([red * light, green * light, blue * light, opacity])
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.0, other.0);
        let share = share.clamp(0.0, 1.0);
        Self([
            from[0] + (to[0] - from[0]) * share,
            from[1] + (to[1] - from[1]) * share,
            from[2] + (to[2] - from[2]) * share,
            from[3],
        ])
    }

    pub fn opaque_bytes(self) -> [u8; 4] {
        let byte = |channel: f32| (channel * 255.0 + 0.5) as u8;
        [byte(self.0[0]), byte(self.0[1]), byte(self.0[2]), u8::MAX]
    }
}

impl From<Ink> for Color {
    fn from(ink: Ink) -> Self {
        let [red, green, blue, opacity] = ink.0.map(|channel| channel.clamp(0.0, 1.0));
        Self::from_rgba(red, green, blue, opacity).unwrap_or(Self::TRANSPARENT)
    }
}
