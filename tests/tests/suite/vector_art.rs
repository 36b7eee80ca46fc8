//! Vector painting and the other tools for assets, in a user's verbs. Each change is undone too.

use std::rc::Rc;

use egui::{Event, Key, Modifiers, Pos2, pos2, vec2};
use image::AnimationDecoder;
use pounce_blocks::{Costume, Opened};
use pounce_engine::{Art, Rect};

use crate::driver::Driver;

/// The middle of the sheet, where a new costume's centre is shown.
const MIDDLE: Pos2 = pos2(530.0, 483.0);
const ORANGE: [u8; 4] = [0xff, 0x8c, 0x1a, 255];

fn worn(child: &Driver) -> Costume {
    let sprite = child.editor.project().targets.last().unwrap();
    sprite.costumes[sprite.costume].clone()
}

fn svg(child: &Driver) -> String {
    String::from_utf8(worn(child).asset.bytes.to_vec()).unwrap()
}

fn frame(costume: &Costume) -> Rect {
    pounce_engine::Costume::new("", Rc::new(Art::fitted(&costume.asset.bytes)), costume.center, costume.resolution)
        .frame
}

/// The colour at a share of the way across and down.
fn color(child: &Driver, across: f32, down: f32) -> [u8; 4] {
    let pixels = Art::new(&worn(child).asset.bytes).render_cropped(1.0);
    let pixel = pixels
        .pixel((pixels.width() as f32 * across) as u32, (pixels.height() as f32 * down) as u32)
        .unwrap()
        .demultiply();
    [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
}

fn draw(child: &mut Driver, tool: &str, from: [f32; 2], to: [f32; 2]) {
    child.press(tool);
    child.drag(MIDDLE + from.into(), MIDDLE + to.into());
}

/// A new sprite that is a rectangle about its centre, 200 points by 100.
fn with_rectangle() -> Driver {
    let mut child = Driver::with("");
    child.press("Paint a new sprite");
    draw(&mut child, "Rectangle", [-100.0, -50.0], [100.0, 50.0]);
    child
}

fn choose_at(child: &mut Driver, at: Pos2) {
    child.press("Select and move");
    child.click(at);
}

fn open_colors(child: &mut Driver) {
    let button = child.boxes_of("Color").find(|at| at.height() == 32.0).unwrap();
    child.click(button.center());
}

fn type_color(child: &mut Driver, old: &str, new: &str) {
    open_colors(child);
    child.press(old);
    child.type_text(new);
    child.key(Modifiers::NONE, Key::Enter);
}

#[test]
fn each_tool_leaves_vectors() {
    for (tool, element) in [("Brush", "<path"), ("Line", "<path"), ("Ellipse", "<ellipse"), ("Rectangle", "<path")] {
        let mut child = Driver::with("");
        child.press("Paint a new sprite");
        child.undoably(|child| draw(child, tool, [40.0, -120.0], [200.0, -40.0]));
        let frame = frame(&worn(&child));
        assert!(
            svg(&child).contains(element) && frame.min.x > 0.0 && frame.min.y > 0.0 && frame.size().x > frame.size().y,
            "{tool}"
        );
    }
}

#[test]
fn a_shape_is_moved_turned_and_resized() {
    let mut child = with_rectangle();
    let size = frame(&worn(&child)).size();
    choose_at(&mut child, MIDDLE);
    child.undoably(|child| child.drag(MIDDLE + vec2(0.0, -79.0), MIDDLE + vec2(79.0, 0.0)));
    let turned = frame(&worn(&child)).size();
    assert!((turned.x - size.y).abs() < 3.0 && (turned.y - size.x).abs() < 3.0, "{size:?} {turned:?}");
    child.click(MIDDLE);
    child.undoably(|child| child.drag(MIDDLE + vec2(51.0, 0.0), MIDDLE + vec2(151.0, 0.0)));
    assert!((frame(&worn(&child)).size().x / turned.x - 2.0).abs() < 0.2);
    child.undoably(|child| child.drag(MIDDLE, MIDDLE + vec2(100.0, 0.0)));
    assert!(frame(&worn(&child)).min.x > 0.0);
}

#[test]
fn a_corner_is_reshaped_and_a_hole_is_erased() {
    let mut child = with_rectangle();
    let was = frame(&worn(&child));
    child.press("Reshape");
    child.click(MIDDLE);
    child.undoably(|child| child.drag(MIDDLE + vec2(100.0, -50.0), MIDDLE + vec2(100.0, -150.0)));
    assert!(frame(&worn(&child)).size().y > was.size().y * 1.8 && color(&child, 0.1, 0.1)[3] == 0);

    let mut child = with_rectangle();
    child.undoably(|child| draw(child, "Eraser", [0.0, -80.0], [0.0, 80.0]));
    assert!(color(&child, 0.5, 0.5)[3] == 0 && color(&child, 0.2, 0.5) == ORANGE && !svg(&child).contains("<image"));
}

#[test]
fn a_fill_takes_a_hex_colour_and_a_gradient() {
    let mut child = with_rectangle();
    type_color(&mut child, "#ff8c1a", "＃00A0FF");
    child.key(Modifiers::NONE, Key::Escape);
    child.press("Fill");
    child.undoably(|child| child.click(MIDDLE));
    assert_eq!(color(&child, 0.5, 0.5), [0, 0xa0, 0xff, 255]);
    choose_at(&mut child, MIDDLE);
    open_colors(&mut child);
    child.undoably(|child| child.press("Gradient across"));
    assert!(color(&child, 0.1, 0.5) != color(&child, 0.9, 0.5) && color(&child, 0.5, 0.2) == color(&child, 0.5, 0.8));
}

#[test]
fn shapes_change_order_group_and_are_pasted() {
    let mut child = with_rectangle();
    type_color(&mut child, "#ff8c1a", "00ff00");
    child.key(Modifiers::NONE, Key::Escape);
    draw(&mut child, "Ellipse", [-30.0, -30.0], [30.0, 30.0]);
    assert_eq!(color(&child, 0.5, 0.5), [0, 255, 0, 255]);
    choose_at(&mut child, MIDDLE);
    child.undoably(|child| child.press("Send to the back"));
    assert_eq!(color(&child, 0.5, 0.5), ORANGE);
    child.key(Modifiers::COMMAND, Key::A);
    child.undoably(|child| child.press("Group"));
    child.click(MIDDLE + vec2(80.0, 0.0));
    child.send(Event::Copy);
    child.press("Paint");
    child.undoably(|child| child.send(Event::Paste(child.clipboard.clone())));
    assert!(svg(&child).contains("<ellipse") && color(&child, 0.5, 0.5) == ORANGE);
}

#[test]
fn text_stays_text_in_the_chosen_face() {
    let mut child = Driver::with("");
    child.press_all(&["Paint a new sprite", "Text", "Sans Serif", "Serif"]);
    child.click(MIDDLE);
    child.type_text("1 < 2 & so");
    child.key(Modifiers::NONE, Key::Enter);
    assert!(svg(&child).contains("1 &lt; 2 &amp; so") && svg(&child).contains(r#"font-family="Serif""#));
    assert!(frame(&worn(&child)).size().x > 80.0);
}

#[test]
fn what_the_tools_do_not_understand_survives_a_nudge_there_and_back() {
    let art = r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="urn:x" width="80" height="60" viewBox="10 10 40 30"><!-- mine -->
        <style>.a { fill: #08f }</style><defs><filter id="b"><feGaussianBlur stdDeviation="1"/></filter></defs><x:note x:by="me"/>
        <g transform="rotate(10)"><rect class="a" x="20" y="15" width="20" height="10" filter="url(#b)"/></g></svg>"##;
    let manifest = "format = 1\n[[sprite]]\nname = 'A'\ncostumes = ['a.svg']";
    let mut child = Driver::with("");
    let value = pounce_tests::project_of(&[("project.toml", manifest), ("a.svg", art)]);
    child.editor.show_opened(Opened { value, warnings: Vec::new() }, None);
    child.wait(2);
    let (before, blue) = (frame(&worn(&child)), color(&child, 0.5, 0.5));
    child.open_tab("Costumes");
    child.key(Modifiers::COMMAND, Key::A);
    child.undoably(|child| child.key(Modifiers::NONE, Key::ArrowRight));
    child.key(Modifiers::COMMAND, Key::A);
    child.key(Modifiers::NONE, Key::ArrowLeft);
    assert!(
        ["<!-- mine -->", r#"x:by="me""#, "feGaussianBlur", ".a { fill: #08f }"]
            .iter()
            .all(|kept| svg(&child).contains(kept))
    );
    assert_eq!((frame(&worn(&child)), color(&child, 0.5, 0.5)), (before, blue));
}

#[test]
fn a_bitmap_is_copied_into_another_costume() {
    let mut child = with_rectangle();
    child.undoably(|child| child.press("To bitmap"));
    choose_at(&mut child, MIDDLE);
    child.send(Event::Copy);
    child.press_all(&["Paint", "To bitmap"]);
    child.send(Event::Paste(child.clipboard.clone()));
    assert!(worn(&child).asset.ending() == "png" && color(&child, 0.5, 0.5) == ORANGE);
}

#[test]
fn a_drawn_hitbox_mirrors_with_its_costume() {
    let mut child = with_rectangle();
    child.press("Draw the hitbox");
    child.undoably(|child| child.drag(MIDDLE + vec2(40.0, -60.0), MIDDLE + vec2(200.0, 20.0)));
    let [left, _, right, _] = worn(&child).hitbox.unwrap();
    assert!(left > 0.0 && right > left);
    child.open_tab("Code");
    child.send(Event::Paste("when flag clicked\nset rotation style [left-right v]\npoint in direction (-90)".into()));
    child.press("Go");
    let mut world = child.editor.vm().world().clone();
    let hitbox = world.hitbox(world.kinds[2].original());
    assert_eq!((hitbox.min.x, hitbox.max.x), (-right, -left));
}

#[test]
fn a_sound_is_recorded() {
    let mut child = Driver::with("");
    child.open_tab("Sounds");
    child.undoably(|child| {
        child.press("Record");
        child.wait(60);
        child.press("Stop (1 s)");
    });
    let sound = child.editor.project().targets[1].sounds.last().unwrap();
    let seconds = pounce_engine::Sound::new("", sound.asset.bytes.clone()).seconds();
    assert!(sound.name == "recording" && (1.0..1.5).contains(&seconds));
}

#[test]
fn a_gif_and_a_sprite_sheet_come_in_as_costumes() {
    let mut child = Driver::with("");
    let mut gif = Vec::new();
    let frames =
        [0, 100, 200].map(|red| image::Frame::new(image::RgbaImage::from_pixel(8, 8, [red, 0, 0, 255].into())));
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    std::fs::write(child.folder.path().join("glow.gif"), gif).unwrap();
    std::fs::write(child.folder.path().join("run.png"), pounce_tests::bitmap(64, 16, [9, 9, 9], "png")).unwrap();
    let add = |child: &mut Driver, file: &str| {
        child.press_all(&["Add a sprite from a picture or a .sprite3 file", file, "Add"])
    };
    child.undoably(|child| add(child, "glow.gif"));
    add(&mut child, "run.png");
    child.press("Slice");
    assert_eq!([2, 3].map(|sprite| child.editor.project().targets[sprite].costumes.len()), [3, 4]);
}

#[test]
fn a_few_seconds_of_play_are_saved_as_a_gif() {
    let mut child = Driver::with("when flag clicked\nforever\nturn right (5) degrees\nend");
    child.press("Record a GIF");
    child.wait(120);
    child.press("Finish the GIF");
    child.wait(10);
    child.save_as("play");
    let file = std::io::Cursor::new(std::fs::read(child.folder.path().join("play.gif")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let seconds: f64 = frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f64()).sum();
    assert!(child.editor.vm().is_running() && frames.len() > 25 && (2.0..2.4).contains(&seconds), "{seconds}");
}
