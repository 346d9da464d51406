//! One call of a command. It starts with no shell, and nothing that it starts outlives it.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, RwLock, mpsc};
use std::time::{Duration, Instant};
use std::{env, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};
use sealbook_study::run::code::{CodeEnding, REPLY_BYTES};

/// How much of the end of stderr is kept, to say why a command failed.
const ERROR_BYTES: usize = 4096;
/// How long its pipes may stay open after it has ended, as they do while a child of its own runs.
const LINGER: Duration = Duration::from_secs(1);

static IS_EXITING: AtomicBool = AtomicBool::new(false);
/// Each call reads it for as long as its command runs.
static RUNNING: RwLock<()> = RwLock::new(());

/// What the commands of one run share.
pub struct Launcher {
    /// Where they run.
    pub folder: PathBuf,
    /// The variables that hold Sealbook's own keys.
    pub hidden_variables: Vec<String>,
    /// Once it is set, every command is killed.
    pub is_stopped: AtomicBool,
}

/// What a command has written so far.
#[derive(Default)]
struct Printed {
    output: Mutex<Vec<u8>>,
    errors: Mutex<Vec<u8>>,
}

/// Why a command is no longer waited for.
enum WaitEnd {
    Exited(ExitStatus),
    /// It has written more than is ever kept.
    Overflowed,
    TimedOut,
    Stopped,
}

/// Returns once every command of this program is dead, and lets no other start.
pub fn kill_all() {
    IS_EXITING.store(true, Ordering::SeqCst);
    drop(RUNNING.write());
}

impl Launcher {
    /// Runs the command to its end, with `input` as a line on its standard input. Also gives the
    /// time that it took.
    pub fn call(
        &self,
        words: &[String],
        input: String,
        timeout: Duration,
    ) -> (CodeEnding, Duration) {
        let _running = RUNNING.read();
        if self.must_stop() {
            return (CodeEnding::Cancelled, Duration::ZERO);
        }
        self.start_and_wait(words, input, timeout)
            .unwrap_or_else(|error| (CodeEnding::CannotStart(error.to_string()), Duration::ZERO))
    }

    fn start_and_wait(
        &self,
        words: &[String],
        input: String,
        timeout: Duration,
    ) -> io::Result<(CodeEnding, Duration)> {
        let start = Instant::now();
        let mut group = ProcessTree(self.command(words)?.spawn()?);
        let printed = Arc::new(Printed::default());
        let pipes = connect(group.0.as_mut(), input, &printed)?;
        let end = self.wait(group.0.as_mut(), &printed, start, timeout)?;
        let took = start.elapsed();
        if matches!(end, WaitEnd::Exited(_)) {
            // Nothing is ever sent: this returns when both readers have reached their pipes' ends.
            _ = pipes.recv_timeout(LINGER);
        }
        drop(group);

        let output = || CodeEnding::Replied(std::mem::take(&mut locked(&printed.output)));
        let ending = match end {
            WaitEnd::Exited(status) if status.success() => output(),
            WaitEnd::Exited(status) => {
                let errors = String::from_utf8_lossy(&locked(&printed.errors)).into_owned();
                CodeEnding::Crashed(format!("{status}\n{errors}").trim_end().to_owned())
            }
            WaitEnd::Overflowed => output(),
            WaitEnd::TimedOut => CodeEnding::TimedOut,
            WaitEnd::Stopped => CodeEnding::Cancelled,
        };
        Ok((ending, took))
    }

    fn command(&self, words: &[String]) -> io::Result<CommandWrap> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(find_program(program, &self.folder)?);
        command
            .args(arguments)
            .current_dir(&self.folder)
            .env("PWD", &self.folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        for name in &self.hidden_variables {
            command.env_remove(name);
        }
        // On Windows, Python would read and write its pipes in a local code page.
        if env::var_os("PYTHONIOENCODING").is_none() {
            command.env("PYTHONIOENCODING", "utf-8");
        }

        let mut wrapped = CommandWrap::from(command);
        #[cfg(unix)]
        wrapped.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(target_os = "linux")]
        wrapped.wrap(process_wrap::std::PropagateThreadDeath::default());
        #[cfg(windows)]
        wrapped.wrap(process_wrap::std::JobObject);
        Ok(wrapped)
    }

    fn wait(
        &self,
        child: &mut dyn ChildWrapper,
        printed: &Printed,
        start: Instant,
        timeout: Duration,
    ) -> io::Result<WaitEnd> {
        loop {
            // First, since the closing of its pipe may be what ends it.
            let status = child.try_wait()?;
            if locked(&printed.output).len() >= REPLY_BYTES {
                return Ok(WaitEnd::Overflowed);
            }
            if let Some(status) = status {
                return Ok(WaitEnd::Exited(status));
            }
            if self.must_stop() {
                return Ok(WaitEnd::Stopped);
            }
            let elapsed = start.elapsed();
            if elapsed >= timeout {
                return Ok(WaitEnd::TimedOut);
            }
            // Often enough to time a quick command, and seldom enough to cost a slow one nothing.
            let pause = (elapsed / 50).clamp(Duration::from_micros(250), Duration::from_millis(10));
            thread::sleep(pause);
        }
    }

    fn must_stop(&self) -> bool {
        self.is_stopped.load(Ordering::SeqCst) || IS_EXITING.load(Ordering::SeqCst)
    }
}

/// A command and all that it has started. Dropping it kills them.
struct ProcessTree(Box<dyn ChildWrapper>);

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Both fail where nothing is left, and so nothing is to be done.
        if self.0.start_kill().is_ok() {
            _ = self.0.wait();
        }
    }
}

/// Gives each pipe a thread, so that none can fill up while another is waited for. The channel
/// closes when stdout and stderr have.
fn connect(
    child: &mut dyn ChildWrapper,
    input: String,
    printed: &Arc<Printed>,
) -> io::Result<mpsc::Receiver<()>> {
    let mut stdin = child.stdin().take().ok_or(io::ErrorKind::BrokenPipe)?;
    let stdout = child.stdout().take().ok_or(io::ErrorKind::BrokenPipe)?;
    let stderr = child.stderr().take().ok_or(io::ErrorKind::BrokenPipe)?;
    let (open, closed) = mpsc::channel();

    // A command need not read its input.
    thread::Builder::new().spawn(move || stdin.write_all((input + "\n").as_bytes()))?;

    let shared = Arc::clone(printed);
    read_aside(
        stdout.take(REPLY_BYTES as u64),
        open.clone(),
        move |bytes| {
            locked(&shared.output).extend(bytes);
        },
    )?;
    let shared = Arc::clone(printed);
    read_aside(stderr, open, move |bytes| {
        let mut errors = locked(&shared.errors);
        errors.extend(bytes);
        let excess = errors.len().saturating_sub(ERROR_BYTES);
        errors.drain(..excess);
    })?;
    Ok(closed)
}

/// Hands over what is read as it comes, since a stray process can keep a pipe open for ever.
fn read_aside(
    mut pipe: impl Read + Send + 'static,
    open: mpsc::Sender<()>,
    mut keep: impl FnMut(&[u8]) + Send + 'static,
) -> io::Result<()> {
    let read = move || {
        let _open = open;
        let mut buffer = [0; 16 << 10];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return,
                Ok(count) => keep(&buffer[..count]),
            }
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

fn locked(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().expect("no holder panics")
}

/// The file that a command's first word names: a path from `folder`, or a name on the `PATH`.
/// Links stay as they are, since a virtual environment's Python is one.
pub fn find_program(program: &str, folder: &Path) -> io::Result<PathBuf> {
    let places = if program.contains(std::path::is_separator) {
        vec![PathBuf::new()]
    } else {
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
    };
    let mut error = io::ErrorKind::NotFound;
    for place in places {
        let mut path = folder.join(place).join(program);
        if !path.is_file() {
            path.as_mut_os_string().push(env::consts::EXE_SUFFIX);
        }
        if is_executable(&path) {
            return Ok(path);
        }
        if path.is_file() {
            error = io::ErrorKind::PermissionDenied;
        }
    }
    Err(error.into())
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata()
        .is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.is_file()
}
