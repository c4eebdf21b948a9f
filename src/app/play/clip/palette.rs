//! One palette for a whole clip. It starts from the first frame and keeps room for what comes later,
//! such as the first flame.

pub type Colour = [u8; 3];

/// The index that leaves a pixel as it was. The others are colours.
pub const CLEAR: u8 = u8::MAX;
/// How many colours the first frame may choose, and each later one.
const FIRST_SHARE: usize = 150;
const LATER_SHARE: usize = 3;
/// The `need` below which a later frame makes do with the colours that there are.
const WORTH_A_COLOUR: f32 = 2500.0;
/// Colours are told apart by the first six bits of each channel.
const CELLS: usize = 1 << 18;

pub struct Palette {
    colours: Vec<Colour>,
    /// For each cell, or `CLEAR` where it has not been looked up.
    nearest: Vec<u8>,
}

fn cell([red, green, blue]: Colour) -> usize {
    ((red as usize >> 2) << 12) | ((green as usize >> 2) << 6) | (blue as usize >> 2)
}

fn middle(cell: usize) -> Colour {
    [12, 6, 0].map(|shift| (((cell >> shift) & 63) << 2) as u8 + 2)
}

/// The squared distance.
pub fn gap(a: Colour, b: Colour) -> i32 {
    let (red, green, blue) = (
        a[0] as i32 - b[0] as i32,
        a[1] as i32 - b[1] as i32,
        a[2] as i32 - b[2] as i32,
    );
    red * red + green * green + blue * blue
}

impl Palette {
    pub fn new() -> Self {
        Self {
            colours: Vec::new(),
            nearest: vec![CLEAR; CELLS],
        }
    }

    /// Adds the colours that these pixels need most: those that are common, and far from any it has.
    pub fn learn(&mut self, pixels: impl Iterator<Item = Colour>) {
        let (share, least) = match self.colours.len() {
            0 => (FIRST_SHARE, 1.0),
            used => (LATER_SHARE.min(usize::from(CLEAR) - used), WORTH_A_COLOUR),
        };
        if share == 0 {
            return;
        }
        let mut cells = Vec::from_iter(pixels.map(cell));
        cells.sort_unstable();
        let mut wants = Vec::new();
        for same in cells.chunk_by(usize::eq) {
            let (colour, weight) = (middle(same[0]), (same.len() as f32).sqrt());
            let miss = match self.colours.is_empty() {
                true => i32::MAX,
                false => gap(colour, self.shade(colour).1),
            };
            wants.push((colour, weight, miss));
        }
        let need = |&(_, weight, miss): &(Colour, f32, i32)| weight * miss as f32;
        for _ in 0..share {
            let most = wants.iter().max_by(|a, b| need(a).total_cmp(&need(b)));
            let Some(&(added, ..)) = most.filter(|want| need(want) >= least) else {
                return;
            };
            self.colours.push(added);
            self.nearest.fill(CLEAR);
            for (colour, _, miss) in &mut wants {
                *miss = gap(*colour, added).min(*miss);
            }
        }
    }

    /// The nearest colour, with its index. It must have learnt one.
    pub fn shade(&mut self, colour: Colour) -> (u8, Colour) {
        let cell = cell(colour);
        if self.nearest[cell] == CLEAR {
            let (known, wanted) = ((0..CLEAR).zip(&self.colours), middle(cell));
            let nearest = known.min_by_key(|(_, known)| gap(**known, wanted));
            self.nearest[cell] = nearest.map_or(0, |(index, _)| index);
        }
        let index = self.nearest[cell];
        (index, self.colours[usize::from(index)])
    }

    pub fn bytes(&self) -> &[u8] {
        self.colours.as_flattened()
    }
}
