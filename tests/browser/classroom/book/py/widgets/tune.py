from tiza.kit import Readout, Slider, Task, Verdict


class Tune(Task):
    pitch = Slider(400, 480, value=410, step=1)

    def view(self):
        return Readout("beats", abs(self.pitch - 440))

    def judge(self):
        return Verdict(abs(self.pitch - 440) < 2)

    def solution(self):
        self.pitch = 440
