"""What a chat or a feed shows with a link. Their crawlers run no scripts."""

import re
from urllib.parse import urljoin
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image

from particle_playground.site.build import build
from particle_playground.site.previews import hosted_at, site_address


def tags(page):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', page.decode()))


@pytest.mark.parametrize("name", ["index.html", "greeting.html"])
def test_a_page_has_a_title_a_description_and_a_picture_at_its_address(name, site, site_folder):
    page = (site_folder / name).read_bytes()
    found = tags(hosted_at(site_address(site.rstrip("/")), {name: page})[name])
    assert f"<title>{found['title']}</title>" in page.decode()
    assert len(found["description"]) > 30
    assert found["image"] == urljoin(site, tags(page)["image"])
    with urlopen(found["image"]) as answer, Image.open(answer) as picture:
        assert picture.size == (int(found["image:width"]), int(found["image:height"]))
        assert (np.array(picture).max(axis=2) > 150).mean() > 0.01


@pytest.mark.parametrize("address", ["example.org", "ftp://example.org", "https://example.org/?a"])
def test_an_address_that_is_not_a_sites_is_refused(address, tmp_path):
    with pytest.raises(ValueError, match="the address must be like"):
        build(tmp_path, address=address)
