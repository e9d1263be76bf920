#![doc = include_str!("../README.md")]

mod decode;
mod error;
mod position;
mod split;
mod wording;

pub use decode::{DecodeErrorKind, decode, decode_lossy};
pub use error::ParseError;
pub use position::Position;
pub use split::{lines, words};
pub use wording::{Escaped, Quoted, closest, steers_terminal};
