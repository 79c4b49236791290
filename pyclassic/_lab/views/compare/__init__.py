from pyclassic._lab.scene import View

VIEWS: tuple[View, ...] = ()
