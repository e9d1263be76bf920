//! What an answer says, and how it is set: as text, Markdown or HTML.

mod bar;
mod blocks;
mod grid;
pub(super) mod html;
pub(super) mod markdown;
pub(super) mod text;

pub(super) use blocks::{Document, Item, NameList};
pub(super) use grid::{Bar, Column, Grid, Row};
