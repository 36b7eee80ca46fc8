//! Programs that never end, or grow for ever.

use pounce_blocks::Project;

use crate::project_of;

/// Each with some words of the warning that it earns.
pub fn all() -> [(Project, &'static str); 10] {
    let flag = |body: &str| format!("when flag clicked\ngo\n\ndefine go :: warp\n{body}");
    let cases = [
        ("every tick\nrepeat until <(1) = (2)>\nchange [n v] by (1)\nend".into(), "ran too long"),
        (flag("go\nshow"), "calls itself too many times"),
        (flag("forever\nadd [x] to [own v]\nend"), "list is full"),
        (flag("set [n v] to [ab]\nforever\nset [n v] to (join (n) (n))\nadd (n) to [own v]\nend"), "cannot grow any more"),
        (flag("forever\ncreate clone of (myself v)\nend") + "\n\nwhen I start as a clone\ngo", "limit of 100000"),
        (flag("create clone of (myself v)") + "\n\nwhen I start as a clone\ngo\ndelete this clone", "made and deleted"),
        (flag("repeat (200000)\nadd (1) to [own v]\nend\nforever\ncreate clone of (myself v)\nend"), "items in all"),
        (flag("go to state [a v]") + "\n\nwhen I enter state [a v]\ngo to state [b v]\n\nwhen I enter state [b v]\ngo to state [a v]", "chain"),
        ("when flag clicked\nbroadcast [m v]\nforever\nchange [n v] by (1)\nend\n\nwhen I receive [m v]\nbroadcast [n v]\n\nwhen I receive [n v]\nbroadcast [m v]".into(), "messages"),
        ("when flag clicked\nbroadcast [m v]\n\nwhen I receive [m v]\nbroadcast [m v]".into(), "its own message"),
    ];
    let manifest = "format = 1\n[[sprite]]\nname = 'A'\nscripts = 'a.blocks'\nlists = { own = [] }";
    cases.map(|(text, words): (String, _)| (project_of(&[("project.toml", manifest), ("a.blocks", &text)]), words))
}
