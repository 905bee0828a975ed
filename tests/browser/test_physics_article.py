"""The physics class, read from top to bottom. tests/engine checks its results against theory."""

from playwright.sync_api import expect

from particle_playground.site.slim import EXTRAS


def test_every_experiment_runs_and_draws_a_chart(newcomer, site, served):
    reader = newcomer()
    page = reader.page
    page.goto(f"{site}article.html")
    served.clear()
    page.get_by_role("link", name="five experiments").evaluate("link => link.click()")
    page.wait_for_url("**/physics.html")
    embeds = page.locator("particle-playground[editable]")
    expect(embeds).to_have_count(5)
    for embed in embeds.all():
        embed.scroll_into_view_if_needed()
        embed.evaluate("embed => embed.ready")
        embed.evaluate("embed => embed.step(180)")
        expect(embed.get_by_role("img", name="A chart of").first).to_be_visible()
        assert embed.evaluate("embed => embed.run('len(world.live.hooks)')") == 1
        expect(embed.get_by_role("alert")).to_have_text("")
        expect(embed.get_by_role("log", include_hidden=True)).to_have_text("")
    assert not reader.errors
    assert not [path for path, _ in served if EXTRAS in path]
    expect(page.get_by_role("link", name="why sand heaps")).to_have_attribute(
        "href", "article.html"
    )
