//! The icons: small drawings on a 24-unit square, in white so that they can be tinted.

use egui::{Color32, Painter, Rect};
use pounce_engine::Art;

macro_rules! icons {
    ($($name:ident $svg:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Icon { $($name),* }

        impl Icon {
            fn drawing(self) -> &'static str {
                match self { $(Self::$name => $svg),* }
            }
        }
    };
}

icons! {
    Flag r##"<path d="M5 4q4-2.5 7.5 0T20 4v10q-4 2.5-7.5 0T5 14z" fill="#45c95c" stroke="#23913a" stroke-width="1.4"/><path d="M5 3v18.5" stroke="#23913a" stroke-width="2.4"/>"##
    Stop r##"<path d="M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3z" fill="#fff"/>"##
    Pause r#"<path d="M8 5v14M16 5v14" stroke-width="4.5"/>"#
    Play r##"<path d="M7 4.5v15L19.5 12z" fill="#fff"/>"##
    Expand r#"<path d="M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"/>"#
    Shrink r#"<path d="M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5"/>"#
    Undo r#"<path d="M9 5 4 10l5 5M4.5 10H15a5 5 0 0 1 0 10h-3"/>"#
    Redo r#"<path d="m15 5 5 5-5 5M19.5 10H9a5 5 0 0 0 0 10h3"/>"#
    Plus r#"<path d="M12 5v14M5 12h14"/>"#
    Minus r#"<path d="M5 12h14"/>"#
    Target r#"<circle cx="12" cy="12" r="6"/><path d="M12 3v5M12 16v5M3 12h5M16 12h5"/>"#
    Check r#"<path d="m5 12.5 5 5L19 7" stroke-width="3.2"/>"#
    Cross r#"<path d="m6 6 12 12M18 6 6 18"/>"#
    Bin r#"<path d="M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13M10.5 11v5M13.5 11v5"/>"#
    Folder r#"<path d="M3 7a2 2 0 0 1 2-2h4l2.5 2.5H19a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z"/>"#
    File r#"<path d="M6 3h8l5 5v13H6zM13.5 3v5.5H19"/>"#
    Save r#"<path d="M12 4v11M7.5 10.5 12 15l4.5-4.5M4 15v5h16v-5"/>"#
    Up r#"<path d="M12 19V5M6 11l6-6 6 6"/>"#
    Blocks r#"<path d="M4 4h3l1.5 2h3L13 4h7v7h-7l-1.5 2h-3L7 11H4zM4 11v8h3l1.5 2h3l1.5-2h4v-8"/>"#
    Brush r#"<path d="M20 4 10.5 12l1.5 1.5zM9.5 14C5 14 7 19 4 20c5 1 8-1 7.5-4"/>"#
    Speaker r#"<path d="M4 9.5h3.5L12 5v14l-4.5-4.5H4zM15.5 9q2 3 0 6M18.5 6.5q4 5.5 0 11"/>"#
    Map r#"<path d="M4 20v-6h5.3v6M9.3 14V9h5.4v11M14.7 9V4H20v16H4"/>"#
    Layers r#"<path d="m12 4 9 4.5-9 4.5L3 8.5zM3 12.5l9 4.5 9-4.5M3 16.5l9 4.5 9-4.5"/>"#
    Rooms r#"<path d="M3 4h7v6H3zM14 4h7v6h-7zM14 14h7v6h-7zM10 7h4M17.5 10v4"/>"#
    Sliders r#"<path d="M4 7h8M18 7h2M4 17h2M12 17h8"/><circle cx="15" cy="7" r="2.7"/><circle cx="9" cy="17" r="2.7"/>"#
    Eye r#"<path d="M2.5 12Q12 0 21.5 12 12 24 2.5 12z"/><circle cx="12" cy="12" r="2.6"/>"#
    EyeShut r#"<path d="M3 10q9 10 18 0M6 13.5l-2 3M12 15v3.5M18 13.5l2 3"/>"#
    Eraser r#"<path d="m14 4 6 6-9 9H7l-3.5-3.5zM9 10l6 5M11 19h9"/>"#
    Search r#"<circle cx="10.5" cy="10.5" r="6"/><path d="m15 15 5.5 5.5"/>"#
    Warning r##"<path d="M12 3.5 22 20.5H2z" fill="#ffc83d" stroke="#a86400" stroke-width="1.4"/><path d="M12 10v4.5M12 17.6v.1" stroke="#4a2d00" stroke-width="2.4"/>"##
    TurnRight r#"<path d="M19 10A7.5 7.5 0 1 0 16 18.5M20 4v6.5h-6.5" stroke-width="3"/>"#
    TurnLeft r#"<path d="M5 10A7.5 7.5 0 1 1 8 18.5M4 4v6.5h6.5" stroke-width="3"/>"#
    Loop r#"<path d="M4 18h7a5 5 0 0 0 5-5V6M11.5 10 16 5.5l4.5 4.5" stroke-width="3"/>"#
    Down r#"<path d="M12 5v14M6 13l6 6 6-6"/>"#
    Back r#"<path d="m15 5-7 7 7 7"/>"#
    Next r#"<path d="m9 5 7 7-7 7"/>"#
    Above r#"<path d="m5 15 7-7 7 7"/>"#
    Below r#"<path d="m5 9 7 7 7-7"/>"#
    Share r#"<circle cx="6" cy="12" r="2.6"/><circle cx="17.5" cy="5.5" r="2.6"/><circle cx="17.5" cy="18.5" r="2.6"/><path d="m8.5 10.6 6.5-3.7M8.5 13.4l6.5 3.7"/>"#
    Gamepad r#"<path d="M7.5 7h9q4 0 5 8.5.3 3-2.5 3-2 0-3.5-3h-7q-1.5 3-3.5 3-2.8 0-2.5-3Q3.5 7 7.5 7M8 9.5v3.5M6.2 11.2h3.6M15.5 10v.1M17.5 12.2v.1"/>"#
    Copy r#"<rect x="8.5" y="8.5" width="12" height="12" rx="2"/><path d="M15.5 5.5v-2h-12v12h2"/>"#
    Pointer r#"<path d="M3 8V3h5M12 3h2M3 12v2M17 3h2v3M3 17v2h3M10 10l11 4-5 2-2 5z"/>"#
    Bucket r#"<path d="m10 4 8 8-7 7-7-7 7-7M4.5 12.5H17M20 16q2.5 4.5 0 4.5T20 16"/>"#
    Line r#"<path d="M5 19 19 5"/>"#
    Square r#"<rect x="4" y="5" width="16" height="14" rx="1"/>"#
    Circle r#"<circle cx="12" cy="12" r="8"/>"#
    Text r#"<path d="M5 8V5h14v3M12 5v14M9 19h6"/>"#
    Dropper r#"<path d="m13 7 4 4M15 9l-9.5 9.5L4 20l.5-3.5L13.5 7.5l3-3a2.1 2.1 0 0 1 3 3z"/>"#
    FlipAcross r#"<path d="M12 3v18M8.5 7v10L3 17zM15.5 7v10H21z"/>"#
    FlipDown r#"<path d="M3 12h18M7 8.5h10V3zM7 15.5h10V21z"/>"#
    Grid r#"<path d="M4 4h16v16H4zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16"/>"#
    Onion r#"<circle cx="14.5" cy="12" r="6"/><path d="M9 6.3a6 6 0 0 0 0 11.4" stroke-dasharray="1 3.5"/>"#
    Scissors r#"<circle cx="6.5" cy="17" r="2.8"/><circle cx="17.5" cy="17" r="2.8"/><path d="M8.3 14.5 17 4M15.7 14.5 7 4"/>"#
    Sparkle r#"<path d="M11 4q1 7 8 8-7 1-8 8-1-7-8-8 7-1 8-8M19 3v4M17 5h4"/>"#
    Chart r#"<path d="M4 4v16h16M8.5 16v-4M13 16V7M17.5 16v-6"/>"#
    Book r#"<path d="M12 6.5Q8 4 3 5v13q5-1 9 1.5Q16 17 21 18V5q-5-1-9 1.5v13"/>"#
    Globe r#"<circle cx="12" cy="12" r="8.5"/><path d="M3.5 12h17M12 3.5q-7 8.5 0 17 7-8.5 0-17"/>"#
    Clock r#"<circle cx="12" cy="12" r="8.5"/><path d="M12 7v5l3.5 2"/>"#
    Picture r#"<rect x="3.5" y="5" width="17" height="14" rx="2"/><path d="m4 17 5-5 4 4 3-2.5 4 3.5M15.5 9v.1"/>"#
    StepTick r##"<path d="M6 5.5v13l9-6.5z" fill="#fff"/><path d="M18.5 5v14" stroke-width="3"/>"##
    StepBlock r#"<path d="M12 3v8M8.5 8l3.5 3.5L15.5 8M5 15h14v5H5z"/>"#
    Arrow r#"<path d="M6 3v16l4.5-4 3 6 2.5-1.2-3-6H19z"/>"#
    Reshape r#"<path d="M5 17C6 8 11 6 17 6"/><rect x="2.5" y="17" width="4.5" height="4.5"/><rect x="17" y="3.5" width="4.5" height="4.5"/>"#
    Group r#"<path d="M3 7V3h4M17 3h4v4M21 17v4h-4M7 21H3v-4M7.5 7.5h6v6h-6zM13.5 11h3v5.5H11v-3"/>"#
    Ungroup r#"<path d="M3 3h8v8H3zM13 13h8v8h-8z"/>"#
    ToFront r#"<path d="M5 4h14M12 20V9M7 13l5-5 5 5"/>"#
    ToBack r#"<path d="M5 20h14M12 4v11M7 11l5 5 5-5"/>"#
    Paste r#"<path d="M8 5H5v16h14V5h-3M8.5 3h7v4h-7z"/>"#
    Hitbox r#"<path d="M4 4h16v16H4z" stroke-dasharray="3 3.4"/><circle cx="12" cy="12" r="3"/>"#
    Microphone r#"<rect x="9" y="3" width="6" height="11" rx="3"/><path d="M5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21"/>"#
    Film r#"<rect x="3" y="7" width="12.5" height="10" rx="2"/><path d="m15.5 11 5.5-3v8l-5.5-3"/>"#
    Backpack r#"<path d="M5 21V11a7 6 0 0 1 14 0v10zM9.5 5V3h5v2M8.5 21v-6.5h7V21"/>"#
    Outline r#"<path d="M4 6h.1M9 6h11M4 12h.1M9 12h11M4 18h.1M9 18h11"/>"#
    Table r#"<path d="M4 5h16v14H4zM4 10h16M4 14.5h16M11 5v14"/>"#
    Moon r#"<path d="M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z"/>"#
    Panel r#"<rect x="3.5" y="5" width="17" height="14" rx="2"/><path d="M14.5 5v14"/>"#
    Swap r#"<path d="M4 8h15M15.5 4.5 19 8l-3.5 3.5M20 16H5M8.5 12.5 5 16l3.5 3.5"/>"#
    Power r#"<path d="M12 3v9M7 6.5a8 8 0 1 0 10 0"/>"#
    Dots r#"<path d="M5 12h.1M12 12h.1M19 12h.1" stroke-width="3.5"/>"#
    Caret r##"<path d="M7.5 10h9L12 15z" fill="#fff"/>"##
}

impl Icon {
    /// As an SVG group.
    pub fn svg(self) -> String {
        format!(
            r##"<g fill="none" stroke="#fff" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">{}</g>"##,
            self.drawing()
        )
    }

    /// Paints it sharp at any size. Icons with colours of their own take a white tint.
    pub fn paint(self, painter: &Painter, rect: Rect, tint: Color32) {
        let pixels = (rect.width() * painter.pixels_per_point()).round().max(1.0) as u32;
        let texture = super::pictures::cached(painter.ctx(), egui::Id::unique((self, pixels)), None, || {
            let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">{}</svg>"#, self.svg());
            Art::new(&svg.as_bytes().into()).render(pixels, pixels)
        });
        super::pictures::paint_on_pixels(painter, &texture, rect.center(), tint);
    }
}
