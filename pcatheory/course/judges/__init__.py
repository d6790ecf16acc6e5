"""What an exercise's `check.py` is written with. Each judge returns if it is content, or raises `Wrong`."""

from pcatheory.course.judges.chains import derives as derives
from pcatheory.course.judges.eigenpairs import diagonalizes as diagonalizes
from pcatheory.course.judges.functions import audited as audited
from pcatheory.course.judges.functions import tables as tables
from pcatheory.course.judges.functions import tried as tried
from pcatheory.course.judges.parts import Part as Part
from pcatheory.course.judges.parts import Wrong as Wrong
from pcatheory.course.judges.parts import require as require
from pcatheory.course.judges.parts import shown as shown
from pcatheory.course.judges.values import along as along
from pcatheory.course.judges.values import chosen as chosen
from pcatheory.course.judges.values import equal as equal
from pcatheory.course.judges.values import proportional as proportional
from pcatheory.course.judges.values import spans as spans
