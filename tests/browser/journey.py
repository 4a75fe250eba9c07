"""A daemon and a real Chromium in front of it. With JUDGE_SCREENSHOTS=DIR, each page that is checked is also saved."""

import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

ROOT = pathlib.Path(__file__).parents[2]
MARKUP = "<img src=x onerror=alert(1) class=injected>\"'&amp;"
FLAGS = ("headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update "
         "disable-sync no-proxy-server lang=en-GB").split()


class Journey(unittest.TestCase):
    preferences = {}

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.environment = {"JUDGE_DATA": str(self.folder / "data"), "JUDGE_CACHE": str(self.folder / "cache"),
                            "HOME": str(self.folder), "JUDGE_TURNS": str(self.folder)}
        daemon = subprocess.Popen([os.environ["JUDGE"], "serve", "--json", "--listen", "127.0.0.1:0"],
                                  env=self.environment, stdout=subprocess.PIPE)
        self.enterContext(daemon)
        self.addCleanup(daemon.kill)
        self.daemon = daemon
        facts = json.loads(daemon.stdout.readline())
        self.url, self.staff_key = facts["url"], facts["key"]

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + ["no-sandbox"] * (os.geteuid() == 0):
            options.add_argument("--" + flag)
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
        options.add_experimental_option("prefs", {"download.default_directory": str(self.folder), **self.preferences})
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.resize(1200, 900)

    def judge(self, *words):
        return subprocess.run([os.environ["JUDGE"], *words], env=self.environment, cwd=self.folder, check=True,
                              capture_output=True, text=True).stdout

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return str(path)

    def until(self, condition, what=""):
        return WebDriverWait(self.browser, 90, 0.05, [WebDriverException]).until(lambda _: condition(), what)

    def find(self, selector):
        return self.until(lambda: self.browser.find_element(By.CSS_SELECTOR, selector), selector)

    def expect(self, text, selector="main"):
        """Waits until an element shows the text, on a page whose scripts have run."""
        self.until(lambda: text in self.browser.find_element(By.CSS_SELECTOR, selector).text
                   and self.browser.execute_script("return document.readyState") == "complete",
                   f"{text} in {selector}")

    def follow(self, link):
        anchor = self.until(lambda: self.browser.find_element(By.PARTIAL_LINK_TEXT, link))
        self.browser.get(anchor.get_attribute("href"))

    def fill(self, form, **fields):
        for name, value in fields.items():
            field = self.find(f"{form} [name={name}]")
            if field.tag_name == "select":
                Select(field).select_by_value(value)
            else:
                self.browser.execute_script(
                    "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))", field, value)

    def drop(self, path, selector):
        self.browser.execute_script("""
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(arguments[2])], arguments[1]));
            arguments[0].dispatchEvent(new DragEvent("drop", {dataTransfer: files, bubbles: true, cancelable: true}));
            """, self.find(selector), path.name, list(path.read_bytes()))

    def resize(self, width, height, scheme="light"):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                     {"features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def page_size(self, side):
        return self.browser.execute_script("return document.documentElement.scroll" + side)

    def capitalised_texts(self):
        """The texts that a style capitalises. An element's `text` does not show what `::first-letter` does."""
        return self.browser.execute_script("""
            const capitalises = (style) => ["uppercase", "capitalize"].includes(style.textTransform);
            return [...document.querySelectorAll("main *:not(.phase)")]
                .filter((element) => capitalises(getComputedStyle(element))
                                     || capitalises(getComputedStyle(element, "::first-letter")))
                .map((element) => element.textContent);
            """)

    def check(self, name):
        """No text became markup or was capitalised, every field has a label, nothing broke the policy, and the page
        fits a phone."""
        self.assertEqual(self.capitalised_texts(), [], name)
        for selector in (".injected", ":is(input:not([type=hidden]), select, textarea):not(label *)"):
            self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, selector), [], name)
        log = [entry["message"] for entry in self.browser.get_log("browser")]
        self.assertEqual([line for line in log if "responded with a status of 4" not in line], [], name)
        for device, width, scheme in (("phone", 375, "dark"), ("desktop", 1200, "light")):
            self.resize(width, 700, scheme)
            if shots := os.environ.get("JUDGE_SCREENSHOTS"):
                self.resize(width, self.page_size("Height"), scheme)
                self.browser.save_screenshot(f"{shots}/{name}-{device}.png")
            self.assertLessEqual(self.page_size("Width"), width, name)
