//! Painting costumes and making sounds, in a user's verbs.

use egui::{Key, Modifiers, Pos2, pos2, vec2};
use pounce_blocks::Costume;
use pounce_engine::{Art, Sound};

use crate::driver::Driver;

/// The middle of the sheet, where a new costume's centre is shown.
const MIDDLE: Pos2 = pos2(526.0, 465.0);
const ORANGE: [u8; 4] = [0xff, 0x8c, 0x1a, 255];

fn painter() -> Driver {
    let mut child = Driver::with("");
    child.press_all(&["Paint a new sprite", "To bitmap"]);
    child
}

fn worn(child: &Driver) -> Costume {
    let sprite = child.editor.project().targets.last().unwrap();
    sprite.costumes[sprite.costume].clone()
}

/// The costume's box on the stage, and its colour at a share of the way across and down.
fn look(child: &Driver, across: f32, down: f32) -> (pounce_engine::Rect, [u8; 4]) {
    let costume = worn(child);
    let art = std::rc::Rc::new(Art::new(&costume.asset.bytes));
    let pixels = art.render_cropped(1.0);
    let pixel = pixels.pixel((pixels.width() as f32 * across) as u32, (pixels.height() as f32 * down) as u32).unwrap();
    (
        pounce_engine::Costume::new("", art, costume.center, costume.resolution).frame,
        [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()],
    )
}

#[test]
fn shapes_are_drawn_filled_erased_moved_flipped_and_undone() {
    let mut child = painter();
    let blank = worn(&child);
    child.press_all(&["Rectangle", "Filled"]);
    child.drag(MIDDLE + vec2(20.0, -200.0), MIDDLE + vec2(220.0, -20.0));
    let (frame, inside) = look(&child, 0.5, 0.5);
    assert!(frame.min.x > 0.0 && frame.min.y > 0.0 && inside[3] == 0 && look(&child, 0.02, 0.5).1 == ORANGE);
    child.press("Fill");
    child.click(MIDDLE + vec2(120.0, -110.0));
    assert_eq!(look(&child, 0.5, 0.5), (frame, ORANGE));
    child.press("Eraser");
    child.click(MIDDLE + vec2(70.0, -110.0));
    child.press("Flip left to right");
    let (flipped, hole) = look(&child, 0.75, 0.5);
    assert!(flipped.max.x == -frame.min.x && hole[3] == 0);
    child.press("Select and move");
    child.click(MIDDLE + vec2(-120.0, -60.0));
    child.drag(MIDDLE + vec2(-120.0, -60.0), MIDDLE + vec2(-120.0, 200.0));
    assert!(look(&child, 0.5, 0.5).0.max.y < 0.0 && look(&child, 0.5, 0.5).0.size() == frame.size());
    (0..5).for_each(|_| child.key(Modifiers::COMMAND, Key::Z));
    assert_eq!(worn(&child), blank);
}

#[test]
fn pixel_art_has_whole_pixels_and_slices_into_costumes() {
    let mut child = painter();
    child.press("Pixel art");
    child.drag(MIDDLE + vec2(8.0, 8.0), MIDDLE + vec2(70.0, 8.0));
    assert_eq!(
        (Art::new(&worn(&child).asset.bytes).size().x, look(&child, 0.9, 0.5).1, look(&child, 0.0, 0.0).0.size().y),
        (4.0, ORANGE, 4.0)
    );
    child.press_all(&["Slice", "Slice"]);
    assert_eq!((child.editor.project().targets[2].costumes.len(), look(&child, 0.0, 0.0).0.size().x), (4, 4.0));
}

#[test]
fn an_svg_is_recentred_flipped_and_written_on() {
    let mut child = Driver::with("");
    child.open_tab("Costumes");
    let (frame, left) = look(&child, 0.2, 0.6);
    child.press("Set the rotation centre");
    child.click(MIDDLE + vec2(100.0, 0.0));
    let moved = look(&child, 0.2, 0.6).0;
    assert!(moved.max.x < frame.max.x - 10.0 && (moved.size() - frame.size()).length() < 1e-3);
    child.press("Flip left to right");
    let (flipped, right) = look(&child, 0.8, 0.6);
    assert!(
        worn(&child).asset.ending() == "svg"
            && flipped.max.x > 60.0
            && flipped.min.x > -moved.max.x - 1.0
            && left[3] == right[3]
    );
    child.press("Text");
    child.click(MIDDLE + vec2(60.0, -220.0));
    child.type_text("Hello");
    child.key(Modifiers::NONE, Key::Enter);
    assert!(worn(&child).asset.ending() == "svg" && look(&child, 0.0, 0.0).0.max.y > flipped.max.y);
}

#[test]
fn an_effect_is_made_in_one_click_then_softened_and_trimmed() {
    let mut child = Driver::with("");
    let heard = |child: &Driver| {
        let sounds = &child.editor.project().targets[1].sounds;
        let frames = Sound::new("", sounds.last().unwrap().asset.bytes.clone()).decode().unwrap().frames;
        (sounds.len(), frames.len() as f32, frames.iter().map(|frame| frame[0].abs()).fold(0.0, f32::max))
    };
    child.open_tab("Sounds");
    child.press("Jump");
    let first = heard(&child);
    child.press("Jump");
    let (count, length, peak) = heard(&child);
    assert!(count == 2 && first.0 == 2 && first.1 != length && peak > 0.3);
    child.press("Softer");
    assert!((heard(&child).2 * 1.3 - peak).abs() < 0.01);
    child.drag(pos2(170.0, 250.0), pos2(510.0, 250.0));
    child.press("Trim");
    assert!((heard(&child).1 / length - 0.5).abs() < 0.02);
    child.press_all(&["Coin", "Hit", "Move up"]);
    assert!(
        child.editor.project().targets[1].sounds.iter().map(|sound| &sound.name).eq(["chirp", "jump", "hit", "coin"])
    );
}

#[test]
fn the_stages_library_offers_backdrops() {
    let mut child = Driver::with("");
    child.press("Stage");
    child.open_tab("Backdrops");
    child.press("Library");
    assert!(child.sees("Pick a backdrop") && !child.sees("apple"));
    child.press("sky-garden");
    assert_eq!(child.editor.project().stage().costumes.last().unwrap().name, "sky-garden");
}
