//! Frames in, a GIF out. Each frame holds only the pixels that have changed enough to be seen.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::palette::{CLEAR, Colour, Palette, gap};

/// The hundredths of a second that a frame is shown for, and the last one more.
pub const FRAME_DELAY: u16 = 5;
const LAST_DELAY: u16 = 100;
/// Where a GIF's palette begins.
const PALETTE_AT: usize = 13;
/// The `gap` by which a pixel may be worse than it could be, if that saves writing it: while it is
/// moving, when the eye cannot tell, and once it rests.
const MOVING: i32 = 200;
const RESTING: i32 = 40;
/// One changed pixel in so many has a say in the palette.
const SAMPLING: usize = 3;

pub struct Reel {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    width: usize,
    /// The latest frame as it was given, and as a viewer has it.
    given: Vec<Colour>,
    shown: Vec<Colour>,
    /// It is held back until its length is known.
    latest: Option<Frame<'static>>,
}

impl Reel {
    pub fn new(width: u16, height: u16) -> Result<Self, EncodingError> {
        // The palette is filled in at the end.
        let mut encoder = Encoder::new(Vec::new(), width, height, &[0; 3 * 256])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            palette: Palette::new(),
            width: width.into(),
            given: Vec::new(),
            shown: vec![[0; 3]; usize::from(width) * usize::from(height)],
            latest: None,
        })
    }

    pub fn bytes_so_far(&self) -> usize {
        self.encoder.get_ref().len()
    }

    pub fn add(&mut self, pixels: Vec<Colour>) -> Result<(), EncodingError> {
        let changed = (0..pixels.len())
            .step_by(SAMPLING)
            .filter(|&at| self.given.get(at) != Some(&pixels[at]));
        self.palette.learn(changed.map(|at| pixels[at]));
        let indexes = self.changes(&pixels);
        self.given = pixels;
        match cropped(&indexes, self.width) {
            Some(frame) => self.replace_latest(Some(frame))?,
            None => self.hold(FRAME_DELAY),
        }
        Ok(())
    }

    /// Shows the latest frame for longer.
    pub fn hold(&mut self, delay: u16) {
        if let Some(latest) = &mut self.latest {
            latest.delay = latest.delay.saturating_add(delay);
        }
    }

    /// An index for each pixel, chosen to make long runs, which compress well.
    fn changes(&mut self, pixels: &[Colour]) -> Vec<u8> {
        let (mut indexes, is_first) = (vec![CLEAR; pixels.len()], self.given.is_empty());
        let mut run = (CLEAR, [0; 3]);
        for (at, &wanted) in pixels.iter().enumerate() {
            let is_moving = !is_first && gap(self.given[at], wanted) > 0;
            let best = self.palette.shade(wanted);
            let bearable = gap(best.1, wanted) + if is_moving { MOVING } else { RESTING };
            let may_stay = !is_first && gap(self.shown[at], wanted) <= bearable;
            // A pixel at rest is never written again for nothing.
            let may_run =
                run.0 != CLEAR && (is_moving || !may_stay) && gap(run.1, wanted) <= bearable;
            if !may_run {
                run = if may_stay { (CLEAR, run.1) } else { best };
            }
            if run.0 != CLEAR {
                (indexes[at], self.shown[at]) = run;
            }
        }
        indexes
    }

    fn replace_latest(&mut self, next: Option<Frame<'static>>) -> Result<(), EncodingError> {
        let done = std::mem::replace(&mut self.latest, next);
        done.map_or(Ok(()), |frame| self.encoder.write_frame(&frame))
    }

    pub fn finish(mut self) -> Result<Vec<u8>, EncodingError> {
        self.hold(LAST_DELAY);
        self.replace_latest(None)?;
        let (mut bytes, palette) = (self.encoder.into_inner()?, self.palette.bytes());
        bytes[PALETTE_AT..][..palette.len()].copy_from_slice(palette);
        Ok(bytes)
    }
}

/// The least rectangle that holds every change, if there is any.
fn cropped(indexes: &[u8], width: usize) -> Option<Frame<'static>> {
    let is_change = |index: &u8| *index != CLEAR;
    let top = indexes.iter().position(is_change)? / width;
    let bottom = indexes.iter().rposition(is_change)? / width;
    let rows = || indexes[top * width..(bottom + 1) * width].chunks(width);
    let left = rows()
        .filter_map(|row| row.iter().position(is_change))
        .min()?;
    let right = rows()
        .filter_map(|row| row.iter().rposition(is_change))
        .max()?;
    Some(Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        delay: FRAME_DELAY,
        dispose: DisposalMethod::Keep,
        transparent: Some(CLEAR),
        buffer: Vec::from_iter(rows().map(|row| &row[left..=right]))
            .concat()
            .into(),
        ..Frame::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: usize = 40;
    const FLAME: Colour = [250, 122, 22];

    /// A shaded ground, with a square of flame at this column.
    fn picture(flame: Option<usize>) -> Vec<Colour> {
        let pixel = |at: usize| match (at % SIDE, at / SIDE) {
            (x, 10..16) if flame.is_some_and(|left| (left..left + 6).contains(&x)) => FLAME,
            (x, y) => [30 + x as u8, 30 + y as u8, 30],
        };
        (0..SIDE * SIDE).map(pixel).collect()
    }

    #[test]
    fn a_clip_has_one_palette_and_only_what_changes_and_plays_back_as_it_was_given() {
        let given = [None, Some(4), Some(4), Some(20)].map(picture);
        let mut reel = Reel::new(SIDE as u16, SIDE as u16).unwrap();
        given
            .iter()
            .for_each(|frame| reel.add(frame.clone()).unwrap());
        let bytes = reel.finish().unwrap();
        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        let palette = decoder
            .global_palette()
            .unwrap()
            .as_chunks::<3>()
            .0
            .to_vec();
        let (mut canvas, mut frames) = (vec![[0; 3]; SIDE * SIDE], Vec::new());
        for wanted in [&given[0], &given[1], &given[3]] {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
            for (at, &index) in frame.buffer.iter().enumerate().filter(|it| *it.1 != CLEAR) {
                canvas[(top + at / width) * SIDE + left + at % width] = palette[usize::from(index)];
            }
            assert!(frame.palette.is_none());
            assert!(
                canvas
                    .iter()
                    .zip(wanted)
                    .all(|(a, b)| gap(*a, *b) < MOVING + 30)
            );
            frames.push((frame.width, frame.height, frame.delay));
        }
        assert_eq!(frames, [(40, 40, 5), (6, 6, 10), (22, 6, 105)]);
        assert!(decoder.read_next_frame().unwrap().is_none());
    }
}
