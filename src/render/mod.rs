//! Results for people: as text for a terminal, and as a page that replays a win.

mod page;
mod text;

pub use page::write_page;
pub use text::{Terminal, escape_controls};
