//! What a person says about a league and its file: on the command line, or in a rules file.

pub mod assumption;
pub mod built_in;
pub mod club;
pub mod edition;
pub mod file;
pub mod fit;
pub mod options;
pub mod outline;
mod section;
pub mod setting;
mod tie_keys;
pub mod values;
pub mod zone;
pub mod zone_kind;
