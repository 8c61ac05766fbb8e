//! The rules for a layout's names. `order` runs the steps, and each step proposes its rules to a `draft`.

mod alphabet;
mod bounds;
pub mod draft;
mod in_words;
mod kinds;
mod missing;
mod order;
mod promises;
mod restated;
mod subtasks;
mod sums;
pub mod times;
mod twins;
pub mod unexpressed;
