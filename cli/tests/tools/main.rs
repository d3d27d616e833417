//! The tools, run as a user runs them.

mod fom;
mod recording;
mod shared;
#[allow(dead_code)]
#[path = "../serve/stage.rs"]
mod stage;
#[allow(dead_code)]
#[path = "../serve/support.rs"]
mod support;
mod swap;

use std::fs;
use std::process::Command;

use support::Place;

/// What a command did.
#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    fn succeeds(self) -> Self {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self
    }

    /// It failed with one line, which has `cause`.
    #[track_caller]
    fn refuses(self, cause: &str) {
        assert_ne!(self.status, Some(0), "{self:#?}");
        assert!(
            self.out.is_empty() && self.err.lines().count() == 1 && self.err.contains(cause),
            "{self:#?}"
        );
    }

    #[track_caller]
    fn prints(self, parts: &[&str]) -> Self {
        parts
            .iter()
            .for_each(|part| assert!(self.out.contains(part), "no {part:?} in:\n{}{}", self.out, self.err));
        self
    }
}

impl Place {
    /// The arguments are the words of `line`, and files are in this place.
    fn tool(&self, line: &str) -> Command {
        let mut command = self.partita(&Vec::from_iter(line.split(' ')));
        command.current_dir(self.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.tool(line))
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path().join(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }
}

#[test]
fn every_command_has_examples_and_is_completed() {
    let place = Place::new();
    let help = place.run("--help").succeeds().out;
    let rows =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        rows.filter_map(|row| row.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(commands.contains(&"fom") && !help.contains('\x1b'));
    for command in commands.iter().chain(&["fom check", "fom merge", "fom convert"]) {
        place
            .run(&format!("{command} --help"))
            .succeeds()
            .prints(&["Example", &format!("partita {command}")]);
    }
    for shell in ["bash", "zsh", "fish"] {
        place.run(&format!("completions {shell}")).succeeds().prints(&commands);
    }
}
