use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, io, ptr, thread};

use partita::*;
use rustix::process::{Pid, Signal};
use tempfile::TempDir;

/// Long enough that only a fault reaches it.
const PATIENCE: Duration = Duration::from_secs(60);

pub const MODEL: &str = r#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010"><objects>
<objectClass><name>HLAobjectRoot</name><objectClass><name>Thing</name><attribute><name>State</name>
<dataType>HLAopaqueData</dataType><transportation>HLAreliable</transportation><order>Receive</order>
</attribute></objectClass></objectClass></objects></objectModel>"#;

/// A runtime directory. A server that started by itself leaves when this is removed.
pub struct Place(TempDir);

impl Place {
    pub fn new() -> Place {
        Place(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("PARTITA_")) {
            command.env_remove(name);
        }
        command.env("PARTITA_RUNTIME_DIR", self.path());
        command
    }

    pub fn partita(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_partita").as_ref());
        command.args(arguments);
        command
    }

    /// A server that is ready, and its `host:port`.
    pub fn serve(&self, arguments: &[&str]) -> (Process, String) {
        let mut command = self.partita(&["serve", "--listen", "127.0.0.1:0", "--log", "error"]);
        let (server, banner) = start(command.args(arguments));
        (server, banner.split_whitespace().find_map(|word| word.strip_prefix("tcp://")).unwrap().to_owned())
    }

    pub fn local_server(&self) -> Pid {
        let stream = UnixStream::connect(self.path().join("partita.sock")).unwrap();
        rustix::net::sockopt::socket_peercred(stream).unwrap().pid
    }

    pub fn federate(&self) -> Federate {
        self.federate_with(&[])
    }

    pub fn federate_with(&self, environment: &[(&str, &str)]) -> Federate {
        let mut command = self.command(&env::current_exe().unwrap());
        command.args(["--exact", "support::federate_process", "--ignored", "--nocapture"]);
        command.env("IS_FEDERATE_PROCESS", "1").envs(environment.iter().copied());
        let mut process = Process(
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap(),
        );
        Federate { answers: BufReader::new(process.0.stderr.take().unwrap()), process }
    }
}

/// A server that is ready, and the line in which it says so.
pub fn start(command: &mut Command) -> (Process, String) {
    let mut server = Process(command.stdout(Stdio::piped()).spawn().unwrap());
    let banner = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, banner)
}

/// Killed when dropped.
pub struct Process(Child);

impl Process {
    pub fn id(&self) -> Pid {
        Pid::from_child(&self.0)
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(self.id(), signal).unwrap();
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.wait();
    }
}

pub fn await_condition(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "the condition never held");
        thread::park_timeout(Duration::from_millis(5));
    }
}

/// For a process that is not our child, and that nobody may be there to reap.
pub fn await_exit(process: Pid) {
    await_condition(|| {
        fs::read_to_string(format!("/proc/{process}/status")).map_or(true, |it| it.contains("zombie"))
    });
}

/// A process that runs [`federate_process`].
pub struct Federate {
    pub process: Process,
    answers: BufReader<ChildStderr>,
}

impl Federate {
    pub fn tell(&mut self, command: &str) {
        writeln!(self.process.0.stdin.as_ref().unwrap(), "{command}").unwrap();
    }

    pub fn answer(&mut self) -> String {
        (&mut self.answers).lines().next().expect("the federate is alive").unwrap()
    }

    pub fn ask(&mut self, command: &str) -> String {
        self.tell(command);
        self.answer()
    }

    pub fn join(&mut self, address: &str, name: &str) {
        let answer = self.ask(&format!("connect {address}"));
        assert!(answer.starts_with("connected"), "{answer}");
        self.ask("create");
        assert_eq!(self.ask(&format!("join {name}")), "ok");
    }
}

#[test]
#[ignore = "the other tests run this as a process, and give it commands"]
fn federate_process() {
    if env::var_os("IS_FEDERATE_PROCESS").is_none() {
        return;
    }
    let (sender, callbacks) = mpsc::channel();
    let puppet = Puppet { rti: Ambassador::new(Edition::Ieee2010), sender, callbacks };
    for line in io::stdin().lines().map(Result::unwrap) {
        let (command, argument) = line.split_once(' ').unwrap_or((&line, ""));
        eprintln!(
            "{}",
            puppet.obey(command, argument).unwrap_or_else(|error| error.to_string()).replace('\n', " ")
        );
    }
}

struct Puppet {
    rti: Ambassador,
    sender: mpsc::Sender<Callback<'static>>,
    callbacks: mpsc::Receiver<Callback<'static>>,
}

impl Puppet {
    fn obey(&self, command: &str, argument: &str) -> Result<String> {
        let rti = &self.rti;
        let thing = || rti.get_object_class_handle("Thing");
        let state = || rti.get_attribute_handle(thing()?, "State");
        let tasks = || fs::read_dir("/proc/self/task").unwrap().map(|task| task.unwrap().path());
        match command {
            "connect" => {
                let sender = self.sender.clone();
                let record = move |_: &Ambassador, callback: &Callback| {
                    if !matches!(callback, Callback::ReflectAttributeValues { .. }) {
                        sender.send(callback.clone().into_owned()).unwrap();
                    }
                    Ok(())
                };
                return Ok(rti.connect(record, CallbackModel::Immediate, argument)?.message);
            }
            "disconnect" => rti.disconnect()?,
            "create" => {
                let model = Module { designator: "model".into(), content: MODEL.into() };
                rti.create_federation_execution("execution", &[model], None, "")?;
            }
            "join" => {
                rti.join_federation_execution(argument.to_owned(), "test", "execution", &[])?;
                rti.publish_object_class_attributes(thing()?, &[state()?])?;
                rti.subscribe_object_class_attributes(thing()?, &[state()?], true, "")?;
            }
            "register" => drop(rti.register_object_instance(thing()?, None)?),
            "flood" => {
                let (object, values) =
                    (rti.register_object_instance(thing()?, None)?, [(state()?, &[0; 999][..])]);
                eprintln!("flooding");
                loop {
                    rti.update_attribute_values(object, &values, b"", None)?;
                }
            }
            "exit-in-burst" => {
                let class = thing()?;
                (0..argument.parse().unwrap())
                    .try_for_each(|_| rti.register_object_instance(class, None).map(drop))?;
                std::process::exit(0);
            }
            "await" => loop {
                let callback = self.callbacks.recv_timeout(PATIENCE).unwrap();
                if callback.name() == argument {
                    return Ok(format!("{callback:?}"));
                }
            },
            "threads" => return Ok(tasks().count().to_string()),
            "children" => {
                let children =
                    |task: std::path::PathBuf| fs::read_to_string(task.join("children")).unwrap_or_default();
                return Ok(tasks()
                    .map(|task| children(task).split_whitespace().count())
                    .sum::<usize>()
                    .to_string());
            }
            "fork" => fork_and_abandon(rti),
            "misbehave" => misbehave(),
            _ => panic!("unknown command {command:?}"),
        }
        Ok("ok".to_owned())
    }
}

/// Does what a C++ host's child does when its static destructors run.
fn fork_and_abandon(rti: &Ambassador) {
    let mut status = -1;
    // SAFETY: the child only abandons the ambassador, which takes no lock there, and ends.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            rti.abandon();
            libc::_exit(0);
        }
        libc::waitpid(child, &mut status, 0);
    }
    assert_eq!(status, 0);
}

/// Takes on the habits of C hosts that a library must put up with.
fn misbehave() {
    unsafe extern "C" {
        fn feenableexcept(faults: libc::c_int) -> libc::c_int;
    }
    // SAFETY: these calls only change the state of this process, which exists for the purpose.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        libc::signal(libc::SIGHUP, libc::SIG_IGN);
        let mut blocked = std::mem::zeroed();
        libc::sigaddset(&mut blocked, libc::SIGTERM);
        libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, ptr::null_mut());
        libc::open(c"/dev/zero".as_ptr(), libc::O_RDONLY);
        if cfg!(target_arch = "x86_64") {
            // Invalid operation, division by zero and overflow.
            feenableexcept(0x01 | 0x04 | 0x08);
        }
    }
}
