//! Random scripts that make sense: they call each other, recurse, wait, spawn and slide, and always end.

use fastrand::Rng;

struct Writer {
    random: Rng,
    uses_engine: bool,
    /// The definition that is being written may call those below this.
    callable: u32,
    locals: Vec<&'static str>,
}

impl Writer {
    fn pick(&mut self, choices: &[&str]) -> String {
        self.random.choice(choices).copied().unwrap().to_owned()
    }

    fn value(&mut self, depth: u32) -> String {
        let call = self.random.u32(0..self.callable.max(1));
        match self.random.u8(if depth == 0 { 0..4 } else { 0..9 }) {
            1 => self.pick(&["(a)", "(b)"]),
            2 if !self.locals.is_empty() => format!("({})", self.random.choice(&self.locals).unwrap()),
            3 if self.uses_engine => {
                self.pick(&["(round (x position))", "(tick number)", "(my id)", "(number of [Cub v])"])
            }
            4 | 5 => format!("({} {} {})", self.value(depth - 1), self.pick(&["+", "-"]), self.value(depth - 1)),
            6 | 7 if self.callable > 0 => format!("(f{call} ({} mod (3)))", self.value(depth - 1)),
            8 => format!("(max {} {})", self.value(depth - 1), self.value(depth - 1)),
            _ => format!("({})", self.random.i8(-3..9)),
        }
    }

    fn test(&mut self) -> String {
        format!("<{} {} {}>", self.value(1), self.pick(&["<", ">", "=", "≥"]), self.value(1))
    }

    fn engine_line(&mut self) -> String {
        let amount = format!("({} mod (9))", self.value(1));
        self.pick(&[
            "change x by $",
            "set [y v] velocity to $",
            "move and slide",
            "go to x: $ y: (0)",
            "set hitbox to width: (8) height: $",
            "go to state [one v]",
            "go to state [two v]",
            "broadcast [go v]",
            "if <(number of [Cub v]) < (4)> then\ncreate clone of (myself v)\nend",
            "tween [y v] to $ in (3) ticks [linear v]",
        ])
        .replace('$', &amount)
    }

    fn stack(&mut self, depth: u32, may_wait: bool) -> String {
        let (known, mut lines) = (self.locals.len(), Vec::new());
        for _ in 0..self.random.u8(1..4) {
            lines.push(match self.random.u8(if depth == 0 { 0..6 } else { 0..10 }) {
                1 => format!("add {} to [trail v]", self.value(2)),
                2 if !self.locals.contains(&"k") => {
                    let line = format!("let [k v] be {}", self.value(1));
                    self.locals.push("k");
                    line
                }
                3 if may_wait && self.uses_engine => self.pick(&["wait (1) ticks", "wait (3) ticks"]),
                4 | 5 if self.uses_engine && may_wait => self.engine_line(),
                6 => format!("if {} then\n{}\nend", self.test(), self.stack(depth - 1, may_wait)),
                7 => format!("repeat (2)\n{}\nend", self.stack(depth - 1, may_wait)),
                8 if !self.locals.contains(&"i") => {
                    let last = self.value(1);
                    self.locals.push("i");
                    let body = self.stack(depth - 1, may_wait);
                    self.locals.pop();
                    format!("count [i v] from (1) to ({last} mod (3))\n{body}\nend")
                }
                9 => format!("repeat until <(turn) > (1)>\nadd {} to [trail v]\nend", self.value(0)),
                _ => format!("set [{} v] to ({} mod (17))", self.pick(&["a", "b"]), self.value(2)),
            });
        }
        self.locals.truncate(known);
        lines.join("\n")
    }
}

/// A third of them need no engine.
pub fn scripts(seed: u64) -> String {
    let uses_engine = !seed.is_multiple_of(3);
    let mut writer = Writer { random: Rng::with_seed(seed), uses_engine, callable: 0, locals: Vec::new() };
    let mut scripts = vec!["define turn :: warp\nchange [turns v] by (1)\nreturn ((turns) mod (3))".to_owned()];
    for number in 0..2 {
        writer.locals = vec!["n", "kept"];
        let (body, may_wait) = (writer.stack(1, false), uses_engine && writer.random.u8(0..4) == 0);
        let wait = if may_wait { "wait (1) ticks\n" } else { "" };
        scripts.push(format!(
            "define f{number} (n) :: warp\nlet [kept v] be (a)\nif <(n) > (0)> then\n{body}\n{wait}return ((f{number} ((n) - (1))) + (kept))\nend\nreturn {}",
            writer.value(1)
        ));
        writer.callable += 1;
    }
    writer.locals.clear();
    let engine_hats = [
        "every tick",
        "when I receive [go v]",
        "when I start as a clone",
        "when I enter state [one v]",
        "every tick in state [two v]",
        "when I overlap [Cub v]",
    ];
    for hat in ["when flag clicked", "when [space v] key pressed"].iter().chain(if uses_engine {
        &engine_hats[..]
    } else {
        &[]
    }) {
        let body = writer.stack(2, true);
        // A script that sends its own message would never end.
        scripts.push(format!(
            "{hat}\n{}",
            if hat.contains("receive") { body.replace("broadcast [go v]", "show") } else { body }
        ));
    }
    scripts.join("\n\n") + "\n"
}
