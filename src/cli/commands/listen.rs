//! `countercase listen`

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use crate::cli::status::Status;
use crate::error::{Context, Result};
use crate::files;
use crate::formats::companion;
use crate::report::console::Console;
use crate::text::escape_line;

const MOST_HEADER_BYTES: usize = 16 << 10;
const MOST_BODY_MIB: usize = 16;
/// For the whole of one request.
const PATIENCE: Duration = Duration::from_secs(3);

/// Take problems from the Competitive Companion browser extension
#[derive(Args)]
#[command(after_help = "Example:\n  countercase listen contests --template ~/template.cpp")]
pub struct Listen {
    /// Where each problem gets a folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The port on 127.0.0.1; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 10045)]
    port: u16,
    /// The source to start each solution from [default: template.* in ~/.config/countercase]
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
}

/// The status line of a request that is refused, and the reason.
struct Refusal(&'static str, String);

impl<E: std::fmt::Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self("400 Bad Request", error.to_string())
    }
}

impl Listen {
    pub fn run(self, console: &Console) -> Result<Status> {
        files::check_folder_writable(&self.dir)?;
        let own = || {
            files::entries(&crate::program::config_folder()?)
                .ok()?
                .into_iter()
                .find(|path| path.file_stem().is_some_and(|stem| stem == "template"))
        };
        let template = self
            .template
            .clone()
            .or_else(own)
            .map(|path| files::read(&path).map(|code| (files::extension_of(&path), code)))
            .transpose()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).with_context(|| {
            format!("cannot listen on port {}; close the other tool, or give --port", self.port)
        })?;
        console.print(&format!(
            "Listening on {}. Press the extension's button on a problem or a contest.\n",
            listener.local_addr()?
        ))?;
        for mut stream in listener.incoming().flatten() {
            let saved =
                body(&mut stream).and_then(|body| Ok(companion::save(&body, &self.dir, template.as_ref())?));
            let status = match saved {
                Ok((summary, remarks)) => {
                    remarks.iter().for_each(|remark| console.note(remark));
                    console.print(&(summary + "\n"))?;
                    "200 OK"
                }
                Err(Refusal(status, reason)) => {
                    console.warning(&format!("a request was refused: {}", escape_line(reason)));
                    status
                }
            };
            _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        }
        Ok(Status::Accepted)
    }
}

fn body(stream: &mut TcpStream) -> Result<Vec<u8>, Refusal> {
    let (deadline, mut bytes) = (Instant::now() + PATIENCE, Vec::new());
    let mut read_more = |bytes: &mut Vec<u8>| -> Result<(), Refusal> {
        let mut piece = [0; 8 << 10];
        stream.set_read_timeout(Some(
            deadline.checked_duration_since(Instant::now()).ok_or("it came too slowly")?,
        ))?;
        let length = Some(stream.read(&mut piece)?).filter(|&length| length > 0).ok_or("it was cut short")?;
        bytes.extend(&piece[..length]);
        Ok(())
    };
    let (start, length) = loop {
        read_more(&mut bytes)?;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes)? {
            httparse::Status::Complete(start) => break (start, admitted_length(&request)?),
            _ if bytes.len() > MOST_HEADER_BYTES => {
                return Err(Refusal(
                    "431 Request Header Fields Too Large",
                    "its headers are too long".into(),
                ));
            }
            _ => {}
        }
    };
    while bytes.len() < start + length {
        read_more(&mut bytes)?;
    }
    Ok(bytes[start..start + length].to_vec())
}

/// A web page always names its origin on a POST. It cannot send JSON without asking first, and under a name of its own
/// that leads here it names that host.
fn admitted_length(request: &httparse::Request) -> Result<usize, Refusal> {
    let header = |name: &str| {
        request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    let is_extension = header("origin").is_none_or(|origin| {
        ["chrome-extension://", "moz-extension://", "safari-web-extension://"]
            .iter()
            .any(|scheme| origin.starts_with(scheme))
    });
    let is_local = header("host")
        .is_some_and(|host| ["localhost", "127.0.0.1"].contains(&host.split(':').next().unwrap_or_default()));
    if request.method != Some("POST")
        || !is_extension
        || !is_local
        || !header("content-type").is_some_and(|kind| kind.starts_with("application/json"))
    {
        return Err(Refusal("403 Forbidden", "it is not the extension's JSON".into()));
    }
    let length: usize = header("content-length").ok_or("it does not give its length")?.parse()?;
    if length > MOST_BODY_MIB << 20 {
        return Err(Refusal("413 Content Too Large", format!("it is larger than {MOST_BODY_MIB} MiB")));
    }
    Ok(length)
}
