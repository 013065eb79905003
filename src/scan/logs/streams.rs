//! The streams of a source, and which of them a line belongs to.

use rustc_hash::FxHashMap;

use super::stream::{OpenStream, StreamLine};
use crate::model::{Authorship, Stream};
use crate::read::cursor::as_text;
use crate::read::line::{Entry, Format, Writer};
use crate::scan::output::Output;

/// A [`Writer`] that outlives its line.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct WriterKey {
    namespace: Box<str>,
    pod: Box<str>,
    container: Box<str>,
    host: Box<str>,
    unit: Box<str>,
    file: Box<str>,
}

impl WriterKey {
    pub fn of(writer: &Writer) -> Self {
        Self {
            namespace: as_text(writer.namespace).into(),
            pod: as_text(writer.pod).into(),
            container: as_text(writer.container).into(),
            host: as_text(writer.host).into(),
            unit: as_text(writer.unit).into(),
            file: as_text(writer.file).into(),
        }
    }

    fn as_writer(&self) -> Writer<'_> {
        Writer {
            namespace: self.namespace.as_bytes(),
            pod: self.pod.as_bytes(),
            container: self.container.as_bytes(),
            host: self.host.as_bytes(),
            unit: self.unit.as_bytes(),
            file: self.file.as_bytes(),
        }
    }

    fn names_at_most_a_pod(&self) -> bool {
        self.container.is_empty()
            && self.host.is_empty()
            && self.unit.is_empty()
            && self.file.is_empty()
    }
}

#[derive(Default)]
pub(super) struct Streams {
    /// By id.
    all: Vec<Stream>,
    authors: Vec<Authorship>,
    /// What the section's command or marker says about its streams.
    pub section: Stream,
    /// The section's streams, in the order of their first lines.
    open: Vec<(WriterKey, OpenStream)>,
    /// Where each writer is in `open`, by its parts, each with a newline after it.
    positions: FxHashMap<Vec<u8>, usize>,
    /// The writer being looked up. Reused, so that a known one allocates nothing.
    joined_parts: Vec<u8>,
    /// Where the writer of the section's last log line is in `open`.
    current: Option<usize>,
    /// The section's first log line.
    first_line: Option<u32>,
    /// What kubectl, Helm and kubeadm say for themselves, in any section.
    client: Option<OpenStream>,
}

impl Streams {
    /// Whether the section has had a log line.
    pub fn has_lines(&self) -> bool {
        !self.open.is_empty()
    }

    /// The stream of the section's last log line.
    pub fn current(&self) -> Option<&OpenStream> {
        Some(&self.open[self.current?].1)
    }

    pub fn current_mut(&mut self) -> Option<&mut OpenStream> {
        Some(&mut self.open[self.current?].1)
    }

    /// Whether a line that names no writer would go to the stream of the last line.
    #[inline]
    pub fn keeps_current(&self) -> bool {
        self.current.is_some_and(|current| {
            let key = &self.open[current].0;
            key.names_at_most_a_pod()
                && (self.section.pod.is_none() || key.pod.is_empty() && key.namespace.is_empty())
        })
    }

    /// Whether the section shows a crash of this systemd unit.
    pub fn has_crash_of(&self, unit: &str) -> bool {
        self.open
            .iter()
            .any(|(key, stream)| *key.unit == *unit && stream.has_crashed())
    }

    /// Changes what is known of each of the section's streams.
    pub fn amend(&mut self, mut change: impl FnMut(&mut Stream)) {
        for (_, stream) in &self.open {
            change(&mut self.all[stream.id as usize]);
        }
    }

    /// Adds a line to its writer's stream.
    pub fn write(&mut self, writer: &Writer, line: &StreamLine, out: &mut Output) {
        let open_before = self.open.len();
        let position = self.stream_for(writer, &line.entry, out);
        if position >= open_before {
            out.landmarks.push(line.place.line);
        }
        self.first_line.get_or_insert(line.place.line);
        self.current = Some(position);
        let (_, stream) = &mut self.open[position];
        if line.is_kernel {
            self.all[stream.id as usize].unit = Some(out.observer.name("kernel"));
        }
        // Behind a wrapper, each line of a trace has a stamp or a prefix of its own.
        let continuation = if line.entry.format == Format::Wrapped && !line.may_be_signal() {
            stream.continuation(&line.entry.message, line.place, &out.observer.observations)
        } else {
            None
        };
        stream.read(line, continuation, out);
    }

    /// Adds a line to the stream of the programs that the user ran.
    pub fn write_for_client(&mut self, line: &StreamLine, out: &mut Output) {
        let stream = self.client.get_or_insert_with(|| {
            self.all.push(Stream {
                tailed: true,
                filtered: true,
                is_from_client: true,
                ..Stream::default()
            });
            OpenStream::new(self.all.len() as u32 - 1)
        });
        out.landmarks.push(line.place.line);
        stream.read(line, None, out);
    }

    /// Ends the section's streams, and begins a section whose streams are as `section` says.
    pub fn start_section(&mut self, section: Stream, out: &mut Output) {
        let ended: Vec<_> = self.open.drain(..).map(|(_, stream)| stream).collect();
        self.positions.clear();
        let author = match ended.as_slice() {
            [only] => &self.all[only.id as usize],
            _ => &self.section,
        };
        let mut last_line = None;
        for stream in ended {
            let line = stream.finish(out);
            out.landmarks.extend(line);
            last_line = last_line.max(line);
        }
        if let (Some(first), Some(last)) = (self.first_line, last_line)
            && author.pod.is_some()
        {
            self.authors.push(Authorship {
                lines: first..last.saturating_add(1),
                namespace: author.namespace.clone(),
                pod: author.pod.clone(),
                container: author.container.clone(),
                node: author.node.clone(),
            });
        }
        self.section = section;
        self.current = None;
        self.first_line = None;
    }

    /// The last section must have been ended.
    pub fn finish(self, out: &mut Output) -> (Vec<Stream>, Vec<Authorship>) {
        if let Some(stream) = self.client {
            stream.finish(out);
        }
        (self.all, self.authors)
    }

    /// A line's wrappers name its writer, or else its section does. Failing both, a pod that a line's fields name is
    /// the whole stream's, until a line names another.
    fn stream_for(&mut self, writer: &Writer, entry: &Entry, out: &mut Output) -> usize {
        if !writer.is(&Writer::default()) || self.section.pod.is_some() {
            return self.position_of(writer, out);
        }
        let position = match self.current {
            Some(current) if self.open[current].0.names_at_most_a_pod() => current,
            _ => self.position_of(writer, out),
        };
        let Some(pod) = entry.pod.as_deref() else {
            return position;
        };
        let description = &mut self.all[self.open[position].1.id as usize];
        if **description
            .pod
            .get_or_insert_with(|| out.observer.name(pod))
            != *pod
        {
            let other = Writer {
                pod: pod.as_bytes(),
                ..Writer::default()
            };
            return self.position_of(&other, out);
        }
        if description.namespace.is_none() {
            description.namespace = out.observer.maybe_name(entry.namespace.as_deref());
        }
        position
    }

    /// Where a writer's stream is in `open`. This opens it if it is new.
    fn position_of(&mut self, writer: &Writer, out: &mut Output) -> usize {
        if let Some(current) = self.current
            && self.open[current].0.as_writer().is(writer)
        {
            return current;
        }
        self.joined_parts.clear();
        for part in [
            writer.namespace,
            writer.pod,
            writer.container,
            writer.host,
            writer.unit,
            writer.file,
        ] {
            self.joined_parts.extend_from_slice(part);
            self.joined_parts.push(b'\n');
        }
        if let Some(&position) = self.positions.get(&self.joined_parts) {
            return position;
        }
        let key = WriterKey::of(writer);
        let stream = OpenStream::new(self.all.len() as u32);
        self.all.push(self.new_stream(&key, out));
        self.positions
            .insert(self.joined_parts.clone(), self.open.len());
        self.open.push((key, stream));
        self.open.len() - 1
    }

    /// What the wrappers say outranks what the section says.
    fn new_stream(&self, key: &WriterKey, out: &mut Output) -> Stream {
        let is_export = out.formats.contains("log-export");
        let mut name = |part: &str| out.observer.maybe_name(Some(part));
        let mut stream = self.section.clone();
        if let Some(pod) = name(&key.pod) {
            if stream.pod.as_ref() != Some(&pod) {
                stream.container = None;
            }
            stream.pod = Some(pod);
            stream.unit = None;
        }
        if let Some(file) = name(&key.file) {
            // Outside an export, a file's name in front of a line is grep's, which shows only some of the lines.
            stream.filtered |= stream.file.is_none() && !is_export;
            stream.tailed = true;
            stream.file = Some(file);
        }
        stream.namespace = name(&key.namespace).or(stream.namespace);
        stream.container = name(&key.container).or(stream.container);
        stream.unit = name(&key.unit).or(stream.unit);
        stream.node = name(&key.host);
        stream
    }
}
