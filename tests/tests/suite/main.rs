//! One test program, so that everything is linked once.

mod art;
mod chinese;
mod cost;
mod drawing;
mod driver;
mod editor;
mod engine;
mod files;
mod games;
mod inspector;
mod keyboard;
mod lessons;
mod levels;
mod live;
mod monkey;
mod programs;
mod random;
mod runaway;
mod safety;
mod table;
mod text;
mod tiers;
mod underlay;
