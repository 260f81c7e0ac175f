//! Leaves out the data pages with no entries, which pyarrow sometimes writes, and the library takes for a chunk's end.

use parquet::{
    column::page::{Page, PageMetadata, PageReader},
    errors::Result,
};

pub(super) struct FilledPages<R>(pub R);

impl<R: PageReader> PageReader for FilledPages<R> {
    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        loop {
            match self.0.peek_next_page()? {
                Some(PageMetadata { is_dict: false, num_levels: Some(0), .. }) => self.0.skip_next_page()?,
                next => return Ok(next),
            }
        }
    }

    fn get_next_page(&mut self) -> Result<Option<Page>> {
        self.peek_next_page()?;
        self.0.get_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.peek_next_page()?;
        self.0.skip_next_page()
    }
}

impl<R: PageReader> Iterator for FilledPages<R> {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.get_next_page().transpose()
    }
}
