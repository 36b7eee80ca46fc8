//! One test program, so that everything is linked once.

mod chinese;
mod drawing;
mod driver;
mod editor;
mod engine;
mod files;
mod games;
mod live;
mod programs;
mod random;
mod table;
mod text;
