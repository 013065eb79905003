//! Bare lines: those with no stamp, no level and no wrapper.

use super::{Logs, keyword_in, searched_line, stream_line};
use crate::model::{Level, Place};
use crate::read::line::Head;
use crate::read::{bare, client, mention, trace, usage};
use crate::scan::errors;
use crate::scan::keywords::KeywordKind;
use crate::scan::logs::context::Interruption;
use crate::scan::logs::crash::CrashPart;
use crate::scan::logs::stream::{Continuation, OpenStream};
use crate::scan::output::Output;

impl Logs {
    /// Reads a bare line if its place or its words show it to be a log's. Returns whether they do.
    pub fn take_bare_line(
        &mut self,
        text: &str,
        keyword: Option<KeywordKind>,
        place: Place,
        out: &mut Output,
    ) -> bool {
        if let Some((exception, place)) = self.possible_exception.take()
            && (trace::is_frame(text) || usage::opens(text))
        {
            let keyword = keyword_in(&exception, &out.keywords);
            self.write_bare_line(&exception, keyword, place, out);
        }
        let inside = text.trim_ascii_start().trim_start();
        if !self.is_named_log()
            && let Some(level) = client::level_of(inside)
        {
            self.write_clients_line(inside, level, place, out);
            return true;
        }
        let may_be_signal =
            keyword >= Some(KeywordKind::ReconcileError) && self.context.admits(text);
        if !may_be_signal && self.continue_entry(text, keyword, place, out) {
            return true;
        }
        let is_below_stamps = self.stream_above(text).is_some_and(OpenStream::has_stamps);
        // An exception's message can have several lines.
        if is_below_stamps
            && !may_be_signal
            && self.is_in_trace()
            && self.context.admits(text)
            && !bare::is_unmistakable(inside)
        {
            self.write_detail(text, place, out);
            return true;
        }
        if may_be_signal
            || self.context.admits_entry(inside, is_below_stamps)
            || bare::is_unmistakable(inside)
        {
            self.write_bare_line(inside, keyword, place, out);
            return true;
        }
        if mention::is_programs_error(inside, self.context.setting())
            || keyword.is_some() && self.is_known_output(inside, out)
        {
            self.write_recognised_line(inside, is_below_stamps, place, out);
            return true;
        }
        if trace::names_exception(inside) {
            self.possible_exception = Some((inside.to_owned(), place));
        }
        self.context.interrupt(text);
        false
    }

    /// Reads what kubectl, Helm or kubeadm said. It ends the log above, as a line of prose does.
    pub fn write_clients_line(&mut self, text: &str, level: Level, place: Place, out: &mut Output) {
        let head = Head {
            level,
            ..Head::bare(text.as_bytes())
        };
        out.formats.insert("kubectl-message");
        if errors::is_counted(&head) {
            out.errors.count(&head, place.line);
        }
        self.streams
            .write_for_client(&stream_line(&head, place, &out.keywords), out);
        self.context.is_clients_turn = true;
        self.context.interruption = self.context.interruption.max(Interruption::Prose);
    }

    /// Whether a known cause matches a line that is no sentence of a person's.
    fn is_known_output(&self, text: &str, out: &mut Output) -> bool {
        out.causes.matched_part(text).is_some_and(|matched| {
            self.is_named_log() || mention::is_programs(text, matched, self.context.setting())
        })
    }

    /// Reads a line that only its words show to be a program's.
    fn write_recognised_line(
        &mut self,
        text: &str,
        is_below_stamps: bool,
        place: Place,
        out: &mut Output,
    ) {
        if self.context.is_clients_turn {
            self.write_clients_line(text, Level::None, place, out);
        } else if is_below_stamps && self.is_in_trace() {
            // An exception's message can have several lines.
            self.write_detail(text, place, out);
        } else {
            self.write_bare_line(text, keyword_in(text, &out.keywords), place, out);
            if !is_below_stamps {
                self.context.expect_more_output();
            }
        }
    }

    /// The stream whose last line stands right above `text`. A trace goes on even after other lines.
    fn stream_above(&self, text: &str) -> Option<&OpenStream> {
        let stream = self.streams.current()?;
        if self.context.interruption == Interruption::None
            || stream.is_in_trace() && trace::is_frame(text)
        {
            Some(stream)
        } else {
            None
        }
    }

    fn continue_entry(
        &mut self,
        text: &str,
        keyword: Option<KeywordKind>,
        place: Place,
        out: &mut Output,
    ) -> bool {
        let continuation = self
            .stream_above(text)
            .and_then(|stream| stream.continuation(text, place, &out.observer.observations));
        match (continuation, self.streams.current_mut()) {
            (None, _) | (_, None) => return false,
            (Some(Continuation::Filler), _) => {}
            (
                Some(Continuation::Crash {
                    position,
                    part: CrashPart::Frame,
                }),
                _,
            ) => {
                CrashPart::Frame.add_to(&mut out.observer.observations[position], text, place);
            }
            (_, Some(stream)) => {
                let line = searched_line(&Head::bare(text.as_bytes()), text, keyword, place);
                stream.read(&line, continuation, out);
            }
        }
        true
    }

    /// Adds a line like the last entry, which was a bare line that told nothing.
    #[inline]
    pub fn write_routine_line(&mut self, text: &str, place: Place) {
        if let Some(stream) = self.streams.current_mut() {
            stream.read_routine_line(text, place);
        }
    }

    fn write_detail(&mut self, text: &str, place: Place, out: &mut Output) {
        if let Some(stream) = self.streams.current_mut() {
            let line = stream_line(&Head::bare(text.as_bytes()), place, &out.keywords);
            stream.read(&line, Some(Continuation::Detail), out);
        }
    }

    fn write_bare_line(
        &mut self,
        text: &str,
        keyword: Option<KeywordKind>,
        place: Place,
        out: &mut Output,
    ) {
        let head = Head::bare(text.as_bytes());
        if bare::tells_of_error(text) {
            out.errors.count(&head, place.line);
        }
        self.read_searched_line(&head, keyword, place, out);
    }
}
