//! Runs another program under a deadline, and leaves none of its processes behind.

use std::env;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::cleanup::{Guard, Leftover};
use super::{Budget, Stop, memory, one_line, quoted};

const LONGEST_POLL: Duration = Duration::from_millis(10);
/// Measuring a child and its descendants takes a look at every process.
const MEASURE_EVERY: Duration = Duration::from_millis(50);

/// How long a finished program's pipes may stay open, held by something that left its group.
const PIPE_GRACE: Duration = Duration::from_secs(2);
const KEPT_STDERR_BYTES: usize = 4096;

/// A program and its arguments. No shell is involved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub words: Vec<OsString>,
}

pub struct Output {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    /// The end of what it wrote to standard error.
    stderr: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("was not found; install it, or give its full path")]
    NotFound,
    #[error("could not be run: {0}")]
    Io(#[from] io::Error),
    #[error("printed more than {0} bytes")]
    TooMuchOutput(u64),
    #[error("was stopped: {0}")]
    Stopped(#[from] Stop),
}

impl Program {
    /// Splits a command line by the shell's quoting rules. On Windows a backslash is part of a path,
    /// and escapes nothing.
    pub fn parse(command: &str) -> Result<Self, String> {
        match split(command, !cfg!(windows)) {
            // A path with spaces needs no second layer of quotes.
            _ if Path::new(command).is_file() => Ok(Self { words: vec![command.into()] }),
            Some(words) if words.iter().any(|word| ["|", "&&", "||", ";", "<", ">"].contains(&word.as_str())) => {
                Err(format!(
                    "the command {} needs a shell, and is run without one; wrap it in `sh -c '...'`",
                    quoted(command)
                ))
            }
            Some(words) if words.is_empty() => Err("the command is empty".into()),
            Some(words) => Ok(Self { words: words.into_iter().map(OsString::from).collect() }),
            None => Err(format!("the command {} has an unclosed quote", quoted(command))),
        }
    }

    /// Whether there is surely no such file. Any doubt is left for [`Program::run`] to settle.
    pub fn is_missing(&self) -> bool {
        let name = Path::new(&self.words[0]);
        let is_absent = |path: &Path| matches!(path.try_exists(), Ok(false));
        let is_off_the_path =
            |folders: OsString| env::split_paths(&folders).all(|folder| is_absent(&folder.join(name)));
        cfg!(unix) && is_absent(name) && env::var_os("PATH").is_some_and(is_off_the_path)
    }

    pub fn run(&self, stdin: Stdio, budget: &Budget, max_output: u64) -> Result<Output, RunError> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        tie_to_this_process(&mut command);
        let spawned = Guard::create(|| {
            let child = command.spawn()?;
            let group = Leftover::ProcessGroup(child.id());
            Ok((child, group))
        });
        let (mut child, group) = spawned.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => RunError::NotFound,
            _ => RunError::Io(error),
        })?;
        let stdout = child.stdout.take().expect("it was piped");
        let stdout = in_background(move || {
            let mut bytes = Vec::new();
            stdout.take(max_output + 1).read_to_end(&mut bytes)?;
            if bytes.len() as u64 > max_output { Err(RunError::TooMuchOutput(max_output)) } else { Ok(bytes) }
        });
        let stderr = child.stderr.take().expect("it was piped");
        let stderr = in_background(move || read_tail(stderr));

        let ended = wait(&mut child, &stdout, budget);
        drop(group);
        let _ = child.kill();
        child.wait()?;
        let (status, printed) = ended?;
        let stdout = match printed {
            Some(bytes) => bytes,
            None => stdout.recv_timeout(PIPE_GRACE).map_err(|_| io::Error::other("its output never closed"))??,
        };
        Ok(Output { status, stdout, stderr: stderr.recv_timeout(PIPE_GRACE).unwrap_or_default() })
    }
}

fn split(command: &str, backslash_escapes: bool) -> Option<Vec<String>> {
    if backslash_escapes {
        return shlex::split(command);
    }
    // No argument can hold a NUL, so it can stand in for the backslash.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.into_iter().map(|word| word.replace('\0', "\\")).collect())
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}`", one_line(&self.words.join(" ".as_ref()).to_string_lossy()))
    }
}

impl Output {
    /// How the program ended, with its last words on standard error.
    pub fn ending(&self) -> String {
        match String::from_utf8_lossy(&self.stderr).lines().rfind(|line| !line.trim().is_empty()) {
            Some(line) => format!("{}, after saying {}", self.status, quoted(line)),
            None => self.status.to_string(),
        }
    }
}

type Printed = Result<Vec<u8>, RunError>;

/// Waits for the child to exit. Also returns its output, if that closed first.
fn wait(
    child: &mut Child,
    stdout: &Receiver<Printed>,
    budget: &Budget,
) -> Result<(ExitStatus, Option<Vec<u8>>), RunError> {
    let mut printed = None;
    let (mut pause, mut measured) = (Duration::from_micros(100), Instant::now());
    loop {
        if let Ok(result) = stdout.try_recv() {
            printed = Some(result?);
        }
        if let Some(status) = child.try_wait()? {
            return Ok((status, printed));
        }
        budget.check()?;
        if measured.elapsed() > MEASURE_EVERY {
            budget.check_room(memory::held_by(child.id()) as usize)?;
            measured = Instant::now();
        }
        thread::sleep(pause);
        pause = LONGEST_POLL.min(pause + pause / 4);
    }
}

fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver
}

fn read_tail(mut pipe: impl Read) -> Vec<u8> {
    let mut tail = Vec::new();
    let mut buffer = [0; KEPT_STDERR_BYTES];
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        tail.drain(..tail.len().saturating_sub(KEPT_STDERR_BYTES));
        tail.extend_from_slice(&buffer[..length]);
    }
    tail
}

/// Gives the child a process group, so that one signal ends all that it starts. On Linux the
/// child also dies if this process is killed outright.
#[allow(unsafe_code)]
#[cfg_attr(not(unix), allow(unused_variables))]
fn tie_to_this_process(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            if libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) == 0 {
                Ok(())
            } else {
                Err(io::Error::last_os_error())
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let command = r#"C:\sat\kissat.exe "\\host\my files\" {cnf}"#;
        assert_eq!(split(command, false).unwrap(), [r"C:\sat\kissat.exe", r"\\host\my files\", "{cnf}"]);
        assert_eq!(split(r"my\ solver -q", true).unwrap(), ["my solver", "-q"]);
    }
}
