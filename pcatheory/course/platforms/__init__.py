"""Learning platforms: from their downloads to people, and from marks to the files that they import.

`downloads` reads the names of the files that a platform hands out. `rosters` reads its list of the class,
`enrollment` matches the two, and `exports` makes the rows that go back.
"""

from pcatheory.course.platforms.enrollment import enroll as enroll
from pcatheory.course.platforms.exports import check_export as check_export
from pcatheory.course.platforms.exports import export as export
from pcatheory.course.platforms.exports.form import Result as Result
from pcatheory.course.platforms.people import Person as Person
from pcatheory.course.platforms.people import Student as Student
from pcatheory.course.platforms.rosters import Roster as Roster
from pcatheory.course.platforms.rosters import read_roster as read_roster
