"""A page that is opened from disk may load a script, but no JSON. So the search index becomes a script."""

from pathlib import Path
from typing import Any

from mkdocs.plugins import event_priority


@event_priority(-100)  # after the search plugin has written it
def on_post_build(config: Any) -> None:
    folder = Path(config.site_dir, "search")
    index = (folder / "search_index.json").read_text(encoding="utf-8")
    (folder / "search_index.js").write_text(f"const SEARCH_INDEX = {index};", encoding="utf-8")
