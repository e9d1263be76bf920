//! From named fields to matches.
//!
//! A format yields flat [`records`]. [`header`] and [`layout`] give their fields roles, by the
//! [`names`] that they have and by what they hold. [`mapping`] then makes a row of each record,
//! with the [`result`] that all its cells give, and [`repeats`] finds the matches that come twice.

pub(crate) mod column;
pub(crate) mod header;
pub(crate) mod layout;
pub(crate) mod mapping;
pub(crate) mod names;
pub(crate) mod records;
mod repeats;
mod result;
