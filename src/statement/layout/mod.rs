//! Which names stand on which lines: what the words mention, fitted to the samples.

mod blocks;
mod fit;
mod line;
pub mod mentions;
pub mod parts;
pub mod prose;
pub mod queries;
pub mod reading;

use super::text::sections::Sections;
use fit::Search;
use parts::Layout;
use reading::Sample;

/// A layout that departs so far from the words mostly fits the samples by chance.
const FAR_FETCHED: u32 = 7;

/// The layout that reads every sample, or else the one that got furthest.
pub fn find(sections: &Sections, samples: &[Sample]) -> Result<Layout, Layout> {
    let queries = queries::listed(sections, samples);
    let fitted = |mentions| {
        let mentions = mentions::with_ranges(mentions::with_definitions(mentions, sections), sections);
        match Search::new(sections, &mentions, &queries, samples).run() {
            // With no name to go by, only the plainest layout is more than chance.
            Ok((_, layout)) if mentions.is_empty() && layout.fields().count() > 1 => Err(Layout::default()),
            ending => ending,
        }
    };
    let from_prose = || fitted(prose::from_prose(sections, &queries));
    let found = match Some(blocks::from_blocks(sections)).filter(|all| !all.is_empty()).map(fitted) {
        None => from_prose(),
        // A block is the better guide, unless it was clearly misread.
        Some(Ok(block)) if block.0 <= 2 => Ok(block),
        Some(Ok(block)) => Ok(from_prose().ok().filter(|prose| prose.0 + 2 < block.0).unwrap_or(block)),
        Some(Err(partial)) => from_prose().map_err(|_| partial),
    };
    found.map(|(cost, layout)| Layout { is_far_fetched: cost >= FAR_FETCHED, ..layout })
}
