//! Rules that a layout gives no effect, such as redeals with no stock. Whoever sets one means another game.

/// A rule that differs from the game's default, and changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct IdleRule {
    pub key: &'static str,
    pub cause: &'static str,
    /// The rule needs a pile that this game is dealt, and play may have used that up.
    pub may_be_used_up: bool,
}

impl IdleRule {
    pub const NO_STOCK: &str = "there is no stock";

    /// For a game that usually has one.
    pub fn no_stock(key: &'static str) -> Self {
        Self { key, cause: Self::NO_STOCK, may_be_used_up: true }
    }

    pub fn complaint(&self) -> String {
        format!("`{}` has no effect, since {}; leave it out, or change the layout", self.key, self.cause)
    }
}
