/** A SCORM 1.2 API with the habits that Moodle 5.0's has. `record` is what the server held at launch. */
window.install = (record, address) => {
  const values = { "cmi.core.lesson_status": "not attempted", ...record };
  const sent = { ...record };

  function store() {
    const changed = Object.entries(values).filter(([element, value]) => sent[element] !== value);
    // Marked as sent before they are.
    Object.assign(sent, values);
    const body = JSON.stringify(Object.fromEntries(changed));
    try {
      const request = new XMLHttpRequest();
      request.open("POST", address, false);
      request.send(body);
      return String(request.status === 200);
    } catch {
      return String(navigator.sendBeacon(address, body));
    }
  }

  window.API = {
    LMSInitialize: () => "true",
    LMSGetValue: (element) => values[element] ?? "",
    LMSSetValue(element, value) {
      // A score is kept as a number, so "50.0" is no change from "50".
      values[element] = element.includes(".score.") ? Number(value) : value;
      return "true";
    },
    LMSCommit: store,
    LMSFinish() {
      if (values["cmi.core.lesson_status"] === "not attempted")
        values["cmi.core.lesson_status"] = "completed";
      return store();
    },
  };
};
