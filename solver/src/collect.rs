//! What is kept of the blocks: the best placement, the grid in which to find several, or an overview.

mod best;
mod held;
mod overview;
mod taken;
mod top;

pub(crate) use best::Best;
pub(crate) use held::Holder;
pub use overview::Overview;
pub(crate) use overview::Shrinker;
pub(crate) use top::top;
