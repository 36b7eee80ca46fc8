//! The engine's own small pictures. They are white, and are given a colour as they are drawn.

use std::rc::Rc;

use crate::Art;

#[derive(Clone, Copy)]
pub(crate) enum Figure {
    Disc,
    Streak,
    Star,
    Square,
    Ring,
    Leaf,
    /// A slope that rises to the right.
    Wedge,
}

const DRAWINGS: [&str; 7] = [
    r#"<circle cx="8" cy="8" r="8"/>"#,
    r#"<path d="M0 8 11 6 16 8 11 10z"/>"#,
    r#"<path d="M8 0Q9 7 16 8 9 9 8 16 7 9 0 8 7 7 8 0z"/>"#,
    r#"<path d="M0 3h16v10H0z"/>"#,
    r##"<circle cx="8" cy="8" r="7" fill-opacity=".2" stroke="#fff" stroke-width="1.6"/><circle cx="5.5" cy="5.5" r="1.5"/>"##,
    r#"<path d="M0 8Q7 0 16 8 7 16 0 8z"/>"#,
    r#"<path d="M0 16 16 0V16z"/>"#,
];

impl Figure {
    /// Its picture is 16 pixels square.
    pub fn art(self) -> Rc<Art> {
        thread_local! {
            static ARTS: [Rc<Art>; 7] = DRAWINGS.map(|drawing| {
                let svg = format!(r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="#fff">{drawing}</svg>"##);
                Rc::new(Art::new(&svg.as_bytes().into()))
            });
        }
        ARTS.with(|arts| arts[self as usize].clone())
    }
}
