"""Works the editor's page in Chromium."""

import base64
import os
import shutil

import numpy as np
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.support.ui import Select, WebDriverWait


class Page:
    """One window of a browser, which is worked only by pointer and keyboard."""

    def __init__(self, width=1366, height=768):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        flags = "headless disable-quic no-first-run disable-background-networking disable-sync"
        flags += " disable-component-update enable-unsafe-swiftshader force-prefers-reduced-motion"
        for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def read(self, expression, *arguments):
        """Evaluate JavaScript, in which the page's parts have their names."""
        parts = "const { editor, view, tools, player, bake } = window.clothbake ?? {};"
        return self.driver.execute_script(f"{parts} return {expression}", *arguments)

    def floats(self, expression):
        text = self.read(
            f"(a => new Uint8Array(a.buffer, a.byteOffset, a.byteLength).toBase64())({expression})"
        )
        return np.frombuffer(base64.b64decode(text), np.float32)

    def wait_for(self, expression):
        WebDriverWait(self.driver, 120, 0.03).until(lambda _: self.read(f"!!({expression})"))

    def open(self, url):
        self.driver.get(url)
        self.wait_for("player || document.querySelector('.failure')")
        assert self.read("!!player"), self.text()
        self.settle()

    def settle(self):
        """Wait until the program has answered, and the page shows it."""
        self.wait_for("!editor?.spec.pending")
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def text(self):
        return self.read("document.body.innerText")

    def errors(self):
        logged = self.driver.get_log("browser")
        return [each["message"] for each in logged if each["source"] != "network"]

    def control(self, label):
        found = self.read(
            "[...document.querySelectorAll('button, input, select')].find(each => "
            "[each.ariaLabel, each.textContent, each.labels[0]?.textContent.trim()]"
            ".includes(arguments[0]))",
            label,
        )
        assert found, label
        return found

    def press(self, label):
        self.control(label).click()
        self.settle()

    def choose(self, label, option):
        Select(self.control(label)).select_by_visible_text(option)
        self.settle()

    def type(self, label, text):
        self.control(label).send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.BACKSPACE, str(text), "\n")
        self.settle()

    def value(self, label):
        return self.control(label).get_property("value")

    def shortcut(self, key, *held):
        actions = ActionChains(self.driver)
        for each in held:
            actions.key_down(each)
        actions.send_keys(key)
        for each in held:
            actions.key_up(each)
        actions.perform()
        self.settle()

    def on_screen(self, place):
        script = (
            "view.viewport.toScreen(view.limits.position.clone().set(...arguments[0])).toArray()"
        )
        return [round(each) for each in self.read(script, list(map(float, place)))[:2]]

    def drag(self, *places, held=None, button=MouseButton.LEFT):
        """Press at the first place in the bind shape, and let go at the last. One is a click."""
        if held:
            ActionChains(self.driver).key_down(held).perform()
        actions = ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*self.on_screen(places[0])).pointer_down(button)
        for place in places[1:]:
            pointer.move_to_location(*self.on_screen(place))
        pointer.pointer_up(button)
        actions.perform()
        if held:
            ActionChains(self.driver).key_up(held).perform()
        self.settle()

    def hover(self, place):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*self.on_screen(place))
        actions.perform()
        self.settle()

    def node(self, name):
        return self.read(
            "editor.character.meshes.find(m => m.surface.name === arguments[0]).surface.node", name
        )

    def bind_shape(self, name):
        return self.floats(f"editor.meshAt({self.node(name)}).positions").reshape(-1, 3)

    def selected(self, name):
        flags = f"editor.selection.get({self.node(name)}) ?? []"
        return np.flatnonzero(self.floats(f"new Float32Array({flags})"))

    def tinted(self, name):
        return self.floats(f"editor.tintedChannel().values.get({self.node(name)})")

    def baked(self, name):
        """Return the frames of the live bake, once that is of the present draft."""
        self.wait_for("bake.isCurrent")
        mesh = f"player.clip.meshes.find(each => each.surface.node === {self.node(name)})"
        return self.floats(f"{mesh}.baked.positions").reshape(
            self.read("player.clip.frames"), -1, 3
        )
