//! Where blocks come from: a caller's slice, or a reader.

mod slice;
mod stream;

pub(crate) use slice::SliceSource;
pub(crate) use stream::StreamSource;
