#![doc = include_str!("../README.md")]

mod caveat;
mod cells;
mod encoding;
mod error;
mod formats;
mod limits;
pub mod listing;
mod position;
mod reader;
mod rows;

pub use caveat::Caveat;
pub use cells::{date, name, score, stage};
pub use encoding::{Encoding, EncodingError};
pub use error::{ParseError, ParseErrorKind};
pub use formats::standings::StartingTable;
pub use limits::Limit;
pub use reader::Reader;
pub use rows::column::{Column, ColumnError};
