//! Results for people: as text for a terminal, as a figure, and as a page that replays a win.

pub(crate) mod drawing;
mod figure;
mod focus;
mod page;
mod scene;
mod text;

pub use figure::Figure;
pub use focus::Focus;
pub use page::{write_page, write_stored_page};
pub use scene::Scene;
pub use text::{Terminal, escape_controls};
