//! The interpreter and machine code agree, tick by tick, on random programs.

use fastrand::Rng;
use pounce_tests::{number, project_of, start, tick};
use pounce_vm::{Budget, Progress, Tier};

const VALUES: [&str; 26] = [
    "(0)",
    "(1)",
    "(2)",
    "(3)",
    "(-1)",
    "(7)",
    "(30)",
    "(0.5)",
    "(-2.5)",
    "(1e308)",
    "(2147483648)",
    "(9007199254740993)",
    "(4503599627370496)",
    "(-0)",
    "[]",
    "[ ]",
    "[a]",
    "[A]",
    "[1e2]",
    "[0x10]",
    "[true]",
    "[last]",
    "[random]",
    "[Infinity]",
    "[NaN]",
    "[猫]",
];

struct Writer(Rng);

impl Writer {
    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        self.0.choice(options).unwrap()
    }

    /// Fills each `V`, `B`, `X` and `L` in a pattern with a value, a test, a variable and a list.
    fn fill(&mut self, pattern: &str, depth: u32) -> String {
        let part = |c: char| match c {
            'V' => self.value(depth),
            'B' => self.test(depth),
            'X' => self.pick(&["a", "b", "c", "own"]).into(),
            'L' => self.pick(&["items", "mine"]).into(),
            c => c.to_string(),
        };
        pattern.chars().map(part).collect()
    }

    fn value(&mut self, depth: u32) -> String {
        let patterns = [
            "(V + V)",
            "(V - V)",
            "(V * V)",
            "(V / V)",
            "(V mod V)",
            "(V mod (7))",
            "(round V)",
            "([abs v] of V)",
            "([floor v] of V)",
            "([ceiling v] of V)",
            "([sqrt v] of V)",
            "([sin v] of V)",
            "(letter V of (join V V))",
            "(length of (join V V))",
            "(item V of [L v])",
            "(length of [L v])",
            "(item # of V in [L v])",
            "(pick random V to (9))",
            "((x position) + (y position))",
            "(direction)",
            "([x v] velocity)",
            "(item (X) of [L v])",
            "(costume [name v])",
            "B",
        ];
        let pattern = match self.0.u8(0..10) {
            0..3 => return self.pick(&VALUES).into(),
            3..9 if depth > 0 => self.pick(&patterns),
            _ => self.pick(&["(X)", "(X)", "(X)", "(n :: custom-arg)"]),
        };
        self.fill(pattern, depth.saturating_sub(1))
    }

    fn test(&mut self, depth: u32) -> String {
        let patterns = [
            "<V < V>",
            "<V > V>",
            "<V = V>",
            "<V contains V?>",
            "<[L v] contains V?>",
            "<B and B>",
            "<B or B>",
            "<not B>",
        ];
        let pattern = self.pick(&patterns[..if depth > 0 { 8 } else { 3 }]);
        self.fill(pattern, depth.saturating_sub(1))
    }

    fn stack(&mut self, depth: u32) -> String {
        let plain = [
            "set [X v] to V",
            "set [X v] to V",
            "change [X v] by V",
            "change [X v] by (1)",
            "change [a v] by (-1)\nreplace item (a) of [L v] with (item (own) of [L v])\nchange [own v] by (2)",
            "add V to [L v]",
            "replace item V of [L v] with V",
            "brief V V",
            "set [X v] to (join (letter (1) of V) (letter (2) of V))",
        ];
        let rarer = [
            "delete V of [L v]",
            "insert V at V of [L v]",
            "wait (0) seconds",
            "create clone of (myself v)",
            "change x by V",
            "delete all of [L v]",
            "turn right V degrees\nmove (10) steps",
            "change [x v] velocity by V\nmove and slide",
            "set physics (join [x] V) to (1)",
            "dive (2) V",
            "stroll (1) V",
        ];
        let line = |_| match self.0.u8(0..14) {
            0..2 => {
                let pattern = self.pick(&rarer[..if depth == 2 { 11 } else { 9 }]);
                self.fill(pattern, 1) + "\n"
            }
            2..4 if depth > 0 => format!("repeat ({})\n{}end\n", self.0.u8(0..9), self.stack(depth - 1)),
            4 if depth > 0 => {
                format!("if {} then\n{}else\n{}end\n", self.test(2), self.stack(depth - 1), self.stack(depth - 1))
            }
            5 if depth > 0 => format!("if {} then\nstop [this script v]\nend\n", self.test(0)),
            _ => {
                let pattern = self.pick(&plain);
                self.fill(pattern, 2) + "\n"
            }
        };
        (0..4).map(line).collect()
    }

    /// A block that is small enough for its callers to do its work.
    fn brief(&mut self) -> String {
        let steps = ["change [X v] by (n)", "set [X v] to V", "replace item (m) of [L v] with V", "return V"];
        let test = self.pick(&["<(n) < V>", "<(m) > (n)>", "<(m) = V>", "<not <(n) < (m)>>"]);
        let [first, second] = [0; 2].map(|_| self.pick(&steps));
        let body = match self.0.u8(0..3) {
            0 => first.to_owned(),
            1 => format!("if {test} then\n{first}\nelse\nchange x by (1)\nend"),
            _ => format!("if {test} then\n{first}\nend\n{second}"),
        };
        self.fill(&format!("define brief (m) (n)\n{body}\n\n"), 1)
    }

    fn program(&mut self) -> String {
        let define = |writer: &mut Self, name: &str, warp: &str| {
            let (before, after) = (writer.stack(1), writer.stack(1));
            format!(
                "define {name} (depth) (n){warp}\n{before}if <(depth) > (0)> then\n{name} ((depth) - (1)) (a)\ndive ((depth) - (2)) (depth)\nend\n{after}\n"
            )
        };
        let definitions = define(self, "dive", " :: warp") + &define(self, "stroll", "") + &self.brief();
        let [flag, every, clone, work] = [0; 4].map(|_| self.stack(2));
        format!(
            "{definitions}define work (n) :: warp\n{work}\nwhen flag clicked\nforever\nwork (3)\n{flag}end\n\nevery tick\n{every}\nwhen I start as a clone\nif <(length of [items v]) > (300)> then\ndelete all of [items v]\nend\n{clone}delete this clone"
        )
    }
}

#[test]
fn random_programs_give_the_same_hash_and_counts_in_both_tiers() {
    for seed in 0..std::env::var("POUNCE_SEEDS").map_or(200, |seeds| seeds.parse().unwrap()) {
        let manifest = "format = 1\nactor_limit = 4\n[stage]\nvariables = { a = 1, b = '2', c = 0.5 }\nlists = { items = [1, 'x', '3.5'] }
            [[sprite]]\nname = 'A'\nscripts = 'a.blocks'\nvariables = { own = 0 }\nlists = { mine = [] }";
        let text = Writer(Rng::with_seed(seed)).program();
        let project = project_of(&[("project.toml", manifest), ("a.blocks", &text)]);
        let [interpreted, compiled] = [(Tier::Interpreter, u64::MAX), (Tier::Eager, [u64::MAX, 53][seed as usize % 2])]
            .map(|(tier, slice)| {
                let (mut vm, budget) = (start(&project), Budget { tick: 3000, slice });
                vm.set_tier(tier);
                vm.set_measuring(seed % 3 == 0);
                let step = |_| {
                    let mut progress = vm.tick(&[], budget);
                    while progress == Progress::Paused {
                        progress = vm.resume(budget);
                    }
                    (vm.state_hash(), vm.cost(), format!("{:?}", vm.warnings()))
                };
                (0..12).map(step).collect::<Vec<_>>()
            });
        assert_eq!(interpreted, compiled, "seed {seed}:\n{text}");
    }
}

#[test]
fn a_click_on_a_definition_runs_it_without_warp_in_both_tiers() {
    let project = pounce_tests::project("define count :: warp\nrepeat (50)\nchange [n v] by (1)\nchange x by (1)\nend");
    for tier in [Tier::Interpreter, Tier::Eager] {
        let mut vm = start(&project);
        vm.set_tier(tier);
        vm.toggle_script(project.targets[1].scripts[0].id());
        tick(&mut vm, 3);
        assert_eq!(number(&vm, "n"), 3.0, "{tier:?}");
    }
}

#[test]
fn machine_code_calls_built_ins_without_handing_back() {
    let text = "when flag clicked\nwalk\n\ndefine walk :: warp\nrepeat (1000)\nchange y by (0.125)\nturn right (1) degrees\nchange [n v] by (y position)\nend";
    let mut vm = start(&pounce_tests::project(text));
    vm.set_tier(Tier::Eager);
    tick(&mut vm, 1);
    assert_eq!(number(&vm, "n"), 0.125 * 500_500.0);
    assert!(vm.native_runs() < 5, "{}", vm.native_runs());
}

#[test]
fn hot_code_changes_tier_in_mid_loop_and_still_takes_edits() {
    let text = "when flag clicked\nforever\ncount\nwait (1) ticks\nend\n\ndefine count :: warp\nrepeat (200000)\nchange [n v] by (1)\nend";
    let mut project = pounce_tests::project(text);
    let mut vm = start(&project);
    // Another thread makes the machine code, so how many ticks that takes is not known.
    let run_until_native = |vm: &mut pounce_vm::Vm| {
        assert_eq!(vm.native_runs(), 0);
        let mut ticks = 0;
        while vm.native_runs() < 3 {
            assert!(ticks < 50_000, "no machine code ran");
            tick(vm, 1);
            ticks += 1;
        }
        f64::from(ticks)
    };
    let up = run_until_native(&mut vm);
    assert_eq!(number(&vm, "n"), up * 200_000.0);
    project.target_mut(1).edit_all(
        |block| block.op() == Some(pounce_blocks::Op::ChangeVariable),
        |block| block.slots[1].text = "-1".into(),
    );
    vm.update(&project);
    let down = run_until_native(&mut vm);
    assert_eq!(number(&vm, "n"), (up - down) * 200_000.0);
}
