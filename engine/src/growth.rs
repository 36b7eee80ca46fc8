//! Columns with an item for each actor grow by a sixteenth, as doubling would leave much of a large one unused.

#[inline]
pub(crate) fn push<T>(column: &mut Vec<T>, item: T) {
    if column.len() == column.capacity() {
        column.reserve_exact(column.len() / 16 + 16);
    }
    column.push(item);
}
