//! End-to-end tests: the real binary, on real programs. One crate, so that it links once.

mod any_shape;
mod browser;
mod class;
mod commands;
mod confinement;
mod doubling;
mod export;
mod false_accepts;
mod false_rejections;
mod fixtures;
mod formats;
mod judging;
mod languages;
mod layers;
mod lifetime;
mod losses;
mod misbehaving;
mod own_problem;
mod package;
mod package_check;
mod reference;
mod stored;
mod support;
mod test_folder;
mod test_sets;
mod validators;
