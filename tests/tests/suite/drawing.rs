//! What the renderer puts on the screen. It needs a graphics adapter, and a software one will do.

use pounce_render::{Gpu, Renderer};
use pounce_tests::{play, project, project_of, start, tick};
use pounce_vm::Vm;

/// Draws at twice the stage's size, and gives the colour at a stage position.
fn picture(gpu: &Gpu, renderer: &mut Renderer, vm: &Vm) -> impl Fn(i32, i32) -> [u8; 3] + use<> {
    let pixels = gpu.download(renderer.draw(&vm.scene(1.0), [960, 720])).unwrap();
    move |x, y| pixels[(4 * ((360 - 2 * y) * 960 + 480 + 2 * x)) as usize..][..3].try_into().unwrap()
}

#[test]
fn the_stage_shows_tiles_sprites_effects_pen_and_text() {
    let gpu = Gpu::offscreen().unwrap();
    let mut renderer = Renderer::new(&gpu);
    let (vm, _) = play(&pounce_tests::open(&pounce_tests::path("projects/first-steps")).unwrap().value, "", 20);
    let at = picture(&gpu, &mut renderer, &vm);
    assert_eq!([at(0, -160), at(-140, -130), at(0, 100)], [[0x5a, 0xa0, 0x4b], [0x8a, 0x6c, 0xf0], [255; 3]]);
    assert_eq!(renderer.draw_calls(), 1);

    let red = "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'><rect width='10' height='20' fill='red'/></svg>";
    let scripts = "when flag clicked\nset pen color to [#0000ff]\nset pen size to (10)\npen down\nset x to (100)\npen up\nwait (2) ticks
        go to x: (0) y: (100)\nstamp\ngo to x: (0) y: (-100)\npoint in direction (-90)\nset [color v] effect to (100)\nset size to (400) %\nwait (2) ticks
        erase all\ngo to x: (0) y: (0)\nset text color to [#000000]\nshow text [I] size: (30)";
    let mut vm = start(&project_of(&[
        ("project.toml", "format = 1\n[[sprite]]\nname = 'A'\nscripts = 'a.blocks'\ncostumes = ['red.svg']"),
        ("red.svg", red),
        ("a.blocks", scripts),
    ]));
    tick(&mut vm, 1);
    assert_eq!(picture(&gpu, &mut renderer, &vm)(50, 3), [0, 0, 255]);
    tick(&mut vm, 2);
    let at = picture(&gpu, &mut renderer, &vm);
    assert_eq!(
        [at(50, 3), at(-5, 100), at(5, 100), at(1, -100), at(-1, -100)],
        [[0, 0, 255], [255, 0, 0], [255; 3], [0, 255, 255], [255; 3]]
    );
    tick(&mut vm, 2);
    let at = picture(&gpu, &mut renderer, &vm);
    assert_eq!([at(50, 3), at(0, 0)], [[255; 3], [0; 3]]);

    // More marks than the pen's log holds: the oldest must still show.
    let many = "when flag clicked\nhide\nscribble\n\ndefine scribble :: warp\nset pen color to [#00ff00]\nset pen size to (20)\npen down\npen up\nset x to (200)\nset pen size to (1)\nrepeat (210000)\npen down\nend";
    assert_eq!(picture(&gpu, &mut renderer, &play(&project(many), "", 5).0)(0, 0), [0, 255, 0]);
}

#[test]
fn costumes_that_overflow_the_first_page_still_take_one_draw_call() {
    let mut project = project(
        "when flag clicked\nfill\n\ndefine fill :: warp\nrepeat (79)\ncreate clone of (myself v)\nnext costume\nchange x by (2)\nend",
    );
    let costume = |red: u8| {
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='200'><rect width='200' height='200' fill='rgb({red},0,0)'/></svg>"
        );
        pounce_blocks::Costume::new(pounce_blocks::Asset { file: format!("{red}.svg"), bytes: svg.as_bytes().into() })
    };
    project.target_mut(1).costumes = (0..80).map(costume).collect();
    let (gpu, (vm, _)) = (Gpu::offscreen().unwrap(), play(&project, "", 2));
    let mut renderer = Renderer::new(&gpu);
    let [_, at] = [0; 2].map(|_| picture(&gpu, &mut renderer, &vm));
    assert_eq!((at(-99, 0), at(-39, 0), at(100, 0), renderer.draw_calls()), ([0; 3], [30, 0, 0], [79, 0, 0], 1));
}

#[test]
fn drawing_is_between_ticks_except_after_a_teleport() {
    let mut vm =
        start(&project("every tick\nif <(tick number) = (2)> then\nset x to (100)\nelse\nchange x by (10)\nend"));
    let drawn_x = |vm: &Vm| match vm.scene(0.5).items().last() {
        Some(pounce_engine::Item::Picture(picture)) => picture.pose.position.x,
        _ => panic!("the sprite is not drawn"),
    };
    let positions = [0; 3].map(|_| {
        tick(&mut vm, 1);
        drawn_x(&vm)
    });
    assert_eq!(positions, [5.0, 100.0, 105.0]);
}

#[test]
fn the_editor_looks_the_same_on_a_new_device_after_its_own_is_lost() {
    use pounce::Painter;
    use pounce_editor::Editor;
    use pounce_player::App;
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
    let (context, mut editor) = (egui::Context::default(), Editor::new(&pounce_tests::host()));
    let mut painter = Painter::new(Gpu::offscreen().unwrap(), FORMAT);
    pounce_ui::install_theme(&context);
    editor.show_opened(pounce_blocks::Opened { value: project("say [Still here]"), warnings: Vec::new() }, None);
    let mut frame = |painter: &mut Painter| {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1024.0, 600.0)));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        let mut output = context.run_ui(input, |ui| editor.frame(ui, painter));
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| painter.update_texture(id, change));
        }
        output.textures_delta.clear();
        let window = painter.gpu().texture_in(FORMAT, [1024, 600]);
        painter.paint(&window, &mut context.tessellate(output.shapes, 1.0), 1.0);
        (!painter.has_lost_its_device()).then(|| painter.gpu().download(&window).unwrap())
    };
    for _ in 0..20 {
        frame(&mut painter);
    }
    let before = frame(&mut painter).unwrap();
    painter.gpu().device.destroy();
    let _ = painter.gpu().device.poll(wgpu::PollType::wait_indefinitely());
    assert!(frame(&mut painter).is_none());
    painter.move_to(Gpu::offscreen().unwrap(), FORMAT);
    assert!(frame(&mut painter).unwrap() == before && before.chunks(4).any(|pixel| pixel[..3] == [0x8a, 0x6c, 0xf0]));
}

/// A level and two sprites, each a 20 pixel square: `Red`, and `Blue` in front of it.
fn squares(red: &str, blue: &str, level: &str, ticks: u64) -> Vm {
    let square =
        |color: &str| format!("<svg width='20' height='20'><rect width='20' height='20' fill='{color}'/></svg>");
    let sprite =
        |name: &str| format!("[[sprite]]\nname = '{name}'\nscripts = '{name}.blocks'\ncostumes = ['{name}.svg']\n");
    let manifest = format!("format = 1\n{}{}[[level]]\nname = 'room'", sprite("Red"), sprite("Blue"));
    // Of a strip's five tiles, the lone block is black and the others are green.
    let sheet =
        "<svg width='200' height='40'><rect width='200' height='40' fill='lime'/><rect width='40' height='40'/></svg>";
    let project = project_of(&[
        ("project.toml", &manifest),
        ("Red.blocks", &format!("when flag clicked\nstart level [room v]\n{red}")),
        ("Blue.blocks", &format!("when flag clicked\n{blue}")),
        ("Red.svg", &square("red")),
        ("Blue.svg", &square("blue")),
        ("sheet.svg", sheet),
        ("room.level.toml", level),
    ]);
    let mut vm = start(&project);
    tick(&mut vm, ticks);
    assert_eq!(vm.warnings(), []);
    vm
}

#[test]
fn the_blocks_for_feel_change_the_picture() {
    const RED: [u8; 3] = [255, 0, 0];
    let gpu = Gpu::offscreen().unwrap();
    let mut renderer = Renderer::new(&gpu);
    let mut after =
        |red: &str, blue: &str, ticks| picture(&gpu, &mut renderer, &squares(red, blue, "rows = '.'", ticks));
    let flash = "flash [#00ff00] for (8) ticks";
    assert_eq!([after(flash, "hide", 8)(0, 0), after(flash, "hide", 10)(0, 0)], [[0, 255, 0], RED]);
    assert_eq!(after("fade screen [out v] in (4) ticks", "hide", 6)(100, 100), [0; 3]);
    let sorted = |y: i32| format!("set y to ({y})\ndraw me in order of y");
    assert_eq!([after(&sorted(-5), &sorted(0), 2)(0, 0), after(&sorted(5), &sorted(0), 2)(0, 0)], [RED, [0, 0, 255]]);
    let at = after("repeat me across [x v]", "hide", 2);
    assert_eq!([at(-233, 0), at(171, 0), at(171, 30)], [RED, RED, [255; 3]]);
    let marked = |at: &dyn Fn(i32, i32) -> [u8; 3], rows: std::ops::Range<i32>| {
        rows.flat_map(|y| (-200..200).map(move |x| (x, y))).any(|(x, y)| at(x, y) != [255; 3])
    };
    let burst = "hide\nburst (50) [Red v] at x: (0) y: (0)";
    assert!(marked(&after(burst, "hide", 5), -50..50) && !marked(&after(burst, "hide", 200), -170..170));
    let text = |width: u32| {
        format!("set text color to [#000000]\nwrap text at ({width})\nshow text [小猫小猫小猫小猫 and more] size: (20)")
    };
    assert!(marked(&after(&text(60), "hide", 2), 30..60) && !marked(&after(&text(0), "hide", 2), 30..60));
    assert!(marked(&after("hide\ntalk [Hello] as [Elder]", "hide", 20), -160..-140));
}

#[test]
fn layers_lie_round_the_actors_and_an_autotile_follows_its_neighbours() {
    let gpu = Gpu::offscreen().unwrap();
    let mut renderer = Renderer::new(&gpu);
    let legend = "[legend]\n'#' = { tile = 'rock', autotile = 'sheet.svg' }\nv = { tile = 'vine', color = '#ffff00' }";
    let level = |front: bool| {
        format!("rows = \"...\\n.#.\\n...\"\n{legend}\n[[layer]]\nfront = {front}\nrows = \"...\\nv..\\n...\"")
    };
    let hero = "go to x: (-220) y: (-120)\nwait (3) ticks\nset tile at x: (-140) y: (-120) to [rock v]";
    let at = picture(&gpu, &mut renderer, &squares(hero, "hide", &level(false), 2));
    assert_eq!([at(-220, -120), at(-235, -120), at(-170, -120)], [[255, 0, 0], [255, 255, 0], [0; 3]]);
    let at = picture(&gpu, &mut renderer, &squares(hero, "hide", &level(true), 6));
    assert_eq!([at(-220, -120), at(-190, -120), at(-170, -120)], [[255, 255, 0], [0; 3], [0, 255, 0]]);
}

#[test]
fn a_crowd_keeps_its_order_around_flashing_actors_and_when_it_suddenly_grows() {
    let red =
        "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'><rect width='4' height='4' fill='red'/></svg>";
    // Each clone covers half of the one before it. Those on a multiple of 20 flash blue.
    let scripts =
        "when flag clicked\nwait (2) ticks\nfill\n\ndefine fill :: warp\nrepeat (30)\nset x to (-100)\nrepeat (100)
        create clone of (myself v)\nchange x by (2)\nend\nchange y by (4)\nend\nhide\n
        when I start as a clone\nif <((x position) mod (20)) = (0)> then\nflash [#0000ff] for (50) ticks\nend";
    let mut vm = start(&project_of(&[
        ("project.toml", "format = 1\n[[sprite]]\nname = 'A'\nscripts = 'a.blocks'\ncostumes = ['red.svg']"),
        ("red.svg", red),
        ("a.blocks", scripts),
    ]));
    let gpu = Gpu::offscreen().unwrap();
    let mut renderer = Renderer::new(&gpu);
    assert_eq!(picture(&gpu, &mut renderer, &vm)(-21, 0), [255; 3]);
    tick(&mut vm, 5);
    for is_first in [true, false] {
        let at = picture(&gpu, &mut renderer, &vm);
        for y in (0..120).step_by(4) {
            assert_eq!(
                [at(-23, y), at(-21, y), at(-19, y), at(99, y)],
                [[255, 0, 0], [0, 0, 255], [255, 0, 0], [255, 0, 0]]
            );
        }
        assert_eq!(renderer.draw_calls() == 1, !is_first);
    }
}
