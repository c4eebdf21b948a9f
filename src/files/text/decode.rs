//! Bytes to text, whichever Unicode encoding and line ends the user's editor chose.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use image::ImageFormat::{Gif, Jpeg, Png, WebP};

use crate::files::Fault;
use crate::files::error::Place;

pub fn decode(mut bytes: Vec<u8>) -> Result<String, Fault> {
    if let Ok(Png | Jpeg | WebP | Gif) = image::guess_format(&bytes) {
        return Err(Fault::new(
            "this is a picture, which holds no walls or rules; export the map as Universal VTT, \
             or choose the picture as a level's mat in the editor",
        ));
    }
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or_else(|| (unmarked(&bytes), 0));
    bytes.drain(..mark);
    let text = if encoding == UTF_8 {
        String::from_utf8(bytes).map_err(|error| {
            let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            not_unicode(&String::from_utf8_lossy(sound))
        })?
    } else {
        let (text, is_broken) = encoding.decode_without_bom_handling(&bytes);
        if is_broken {
            let sound = text.split(char::REPLACEMENT_CHARACTER).next();
            return Err(not_unicode(sound.unwrap_or_default()));
        }
        text.into_owned()
    };
    if let Some(zero) = text.find('\0') {
        return Err(not_unicode(&text[..zero]));
    }
    Ok(with_plain_line_ends(text))
}

/// Both formats start with an ASCII character, which UTF-16 pairs with a zero byte.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ => UTF_8,
    }
}

fn with_plain_line_ends(text: String) -> String {
    match text.find('\r') {
        None => text,
        Some(_) if text.contains('\n') => text.replace('\r', ""),
        Some(_) => text.replace('\r', "\n"),
    }
}

fn not_unicode(sound: &str) -> Fault {
    Fault {
        place: Some(Place::after(sound)),
        cause: "this is not UTF-8 or UTF-16 text; save the file as UTF-8".to_owned(),
    }
}
