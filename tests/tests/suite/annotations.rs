//! What people write in `project.toml` and level files by hand outlives every edit.

use std::sync::Arc;

use pounce_blocks::{Legend, Literal, NameKind, Project};
use pounce_tests::open_files;

const MANIFEST: &str = r#"# Our class's game.
format = 1
author = "Class 7"
width = 640 # wide, for the projector

[[sprite]]
# The hero.
name = "Cat"
scripts = "cat.blocks"
x = 12 # beside the door
note = "cat's note"
costumes = [
  # Drawn by Ada.
  { file = "a.svg", artist = "Ada" },
  "b.svg",
]

[sprite.variables]
lives = 3 # three is fair
speed = 2 # soon to go

[[sprite]] # The villain.
name = "Dog"
note = "dog's note"

[[level]]
name = "one"
difficulty = 2

[credits]
music = "Bo"
"#;
const LEVEL: &str = "par_time = 45\nrows = '''\n#.\n##\n'''\n\n# The gap is one jump wide.\n[legend.'#']\ntile = 'ground' # grass\nsound = 'thud'\n";
const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>";

fn by_hand() -> Project {
    open_files(&[
        ("project.toml", MANIFEST),
        ("one.level.toml", LEVEL),
        ("cat.blocks", "show"),
        ("a.svg", SVG),
        ("b.svg", SVG),
    ])
    .value
}

/// The texts of the two files. The project must open as it was saved.
fn saved(project: &Project) -> [String; 2] {
    let folder = tempfile::tempdir().unwrap();
    pounce_tests::save(project, folder.path()).unwrap();
    let reopened = pounce_tests::open(folder.path()).unwrap().value;
    let names = |project: &Project| -> Vec<Vec<String>> {
        let variables = project.targets.iter().map(|target| target.variables.keys().cloned().collect());
        variables.chain([project.levels[0].legend.keys().map(char::to_string).collect()]).collect()
    };
    assert_eq!((&reopened, names(&reopened)), (project, names(project)));
    ["project.toml", "one.level.toml"].map(|file| std::fs::read_to_string(folder.path().join(file)).unwrap())
}

#[test]
fn an_unchanged_project_keeps_every_line_in_its_place() {
    let [manifest, level] = saved(&by_hand());
    let mut lines = manifest.lines();
    assert!(MANIFEST.lines().filter(|line| !line.is_empty()).all(|line| lines.any(|kept| kept == line)), "{manifest}");
    assert_eq!(level, LEVEL);
}

#[test]
fn comments_and_keys_follow_what_they_belong_to() {
    let mut project = by_hand();
    project.rename_sprite(1, "Kit");
    project.rename(1, NameKind::Variable, "lives", "hearts");
    project.settings.width = 480;
    let cat = project.target_mut(1);
    (cat.x, cat.y) = (0.0, 5.0);
    cat.costumes.swap(0, 1);
    cat.variables["speed"] = Literal::Text("fast".into());
    cat.lists.insert("empty".into(), Arc::default());
    project.targets.swap(1, 2);
    let level = Arc::make_mut(&mut project.levels[0]);
    let symbol = level.add_entry(Legend { marker: Some("start".into()), ..Legend::default() });
    level.rows.paint([(1, 0)], symbol);
    let [manifest, level] = saved(&project);
    let order = [
        "width = 480 # wide",
        "# The villain.",
        "dog's note",
        "# The hero.",
        "\"Kit\"",
        "x = 0 # beside the door",
        "cat's note",
    ];
    let later = [
        "\"b.svg\"",
        "artist = \"Ada\"",
        "speed = \"fast\" # soon to go",
        "difficulty = 2",
        "music = \"Bo\"",
        "# three is fair",
    ];
    let places: Vec<_> = order.iter().chain(&later).map(|words| manifest.find(words).expect(words)).collect();
    assert!(places.is_sorted(), "{manifest}");
    assert!(
        ["par_time = 45", "# The gap is one jump wide.", "# grass", "sound = 'thud'"]
            .iter()
            .all(|kept| level.contains(kept))
    );
}

#[test]
fn every_key_that_means_nothing_is_named_wherever_it_is() {
    let manifest = "format = 1\n[stage]\ncostumes = [{ file = 'a.svg', centre = [0, 0] }]\nsounds = [{ file = 'a.svg', center = [1, 1] }]
        [[level]]\nname = 'l'\nfiel = 'x'\n[[monitor]]\nname = 'n'\nvisable = false";
    let opened =
        open_files(&[("project.toml", manifest), ("l.level.toml", "color = '#123'\nrows = ''"), ("a.svg", SVG)]);
    let keys: Vec<_> =
        opened.warnings.iter().map(|warning| pounce_ui::say(warning).split('`').nth(1).unwrap().to_owned()).collect();
    assert_eq!(keys, ["centre", "center", "fiel", "visable", "color"]);
}
