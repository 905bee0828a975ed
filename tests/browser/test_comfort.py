"""Accessibility, reduced motion and sound."""

from playwright.sync_api import expect

SPY_ON_AUDIO = """
window.contexts = [];
window.AudioContext = class extends AudioContext {
    constructor() { super(); contexts.push(this); }
};
window.audioIs = async (state) => {
    while (contexts[0].state !== state) await new Promise((go) => setTimeout(go, 20));
    return contexts.length;
};
"""
DEVICE = {"reduced_motion": "reduce"}
FIRST_SCRIPT = SPY_ON_AUDIO
# Plays a score into an offline context, and returns each ear's peak and loudness.
LISTEN = """async (score) => {
    const main = document.querySelector("script[src$='main.js']").src;
    const { Synth } = await import(new URL("sound/synth.js", main));
    let seed = 1;
    Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const context = new OfflineAudioContext(2, 3 * 22050, 22050);
    const synth = new Synth(context);
    synth.output.connect(context.destination);
    for (const [time, name, across, amount] of score) {
        if (name in { flames: 1, hisses: 1 }) {
            synth.burn({ flames: 0, hisses: 0, across, [name]: amount }, 1 / 60, time);
        } else synth.play(name, across, time);
    }
    const sound = await context.startRendering();
    const ears = [0, 1].map((ear) => sound.getChannelData(ear));
    return {
        peak: Math.max(...ears.map((ear) => ear.reduce((a, b) => Math.max(a, Math.abs(b)), 0))),
        ears: ears.map((ear) => Math.sqrt(ear.reduce((sum, b) => sum + b * b, 0) / ear.length)),
    };
}"""


def test_reduced_motion_starts_paused_and_gentle_and_sound_waits_to_be_asked(regular):
    visitor, page = regular, regular.page
    visitor.press("World")
    expect(visitor.control("No flashes")).to_be_checked()
    assert visitor.run("world.tick") == 0
    visitor.press("Play")
    visitor.until("world.tick > 30")
    assert page.evaluate("contexts.length") == 0

    visitor.press("Sound")
    assert page.evaluate("audioIs('running')") == 1
    visitor.press("Pause")
    assert page.evaluate("audioIs('suspended')") == 1
    visitor.press("Play")
    assert page.evaluate("audioIs('running')") == 1
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("audioIs('suspended')") == 1
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    visitor.press("Sound", "World")


def test_axe_finds_no_violation_in_any_panel(visitor):
    visitor.run(
        "world.label('Hello', 99, 99); world.place('pipe', 9, 150, to=(300, 150), radius=2)"
    )
    visitor.run("world.place('meter', 200, 150)")
    visitor.page.keyboard.press("t")
    families = visitor.page.get_by_role("group", name="Tools").get_by_role("button")
    for name in [*families.all_inner_texts(), "Liquids group", "Search", "Scenes", "Share"]:
        visitor.press(name)
        assert visitor.violations() == [], name
    visitor.page.keyboard.press("Escape")
    for name in ("World", "Keyboard shortcuts"):
        visitor.press(name)
        assert visitor.violations() == [], name
    visitor.page.keyboard.press("Escape")


def test_every_material_is_named_in_words_on_its_button(visitor):
    names = visitor.run("[each.name for each in world.matter.materials if each.group]")
    shown = set()
    for group in visitor.page.get_by_role("group", name="Materials").get_by_role("button").all():
        group.click()
        shown |= set(visitor.page.locator(".tray .tile").all_inner_texts())
    visitor.page.keyboard.press("Escape")
    assert len(names) >= 24
    assert {name.capitalize() for name in names} == shown


def test_each_sound_is_heard_from_its_own_side(visitor):
    assert visitor.page.evaluate(LISTEN, [])["peak"] < 1e-6
    for name in ("whoosh", "boom", "pop", "hisses", "thud", "shatter", "splash"):
        left, right = visitor.page.evaluate(LISTEN, [[0.1, name, 0.05, 5]])["ears"]
        assert left > max(3 * right, 0.001), name


def test_more_fire_crackles_louder(visitor):
    def loudness(flames):
        score = [[tick / 60, "flames", 0.5, flames] for tick in range(150)]
        return visitor.page.evaluate(LISTEN, score)["ears"][0]

    assert 0 < 1.5 * loudness(5) < loudness(200) < loudness(10_000) / 1.5


def test_a_finale_never_clips(visitor):
    names = ("boom", "whoosh", "pop", "thud", "shatter", "splash", "flames", "hisses")
    score = [[tick / 60, name, 0.5, 50_000] for tick in range(120) for name in names]
    assert 0.3 < visitor.page.evaluate(LISTEN, score)["peak"] < 0.95
