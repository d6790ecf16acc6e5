"""One class, as each platform exports it, and the steps from a download to enrolled students."""

from pcatheory.course.catalog import installed
from pcatheory.course.grader.roster import roster as submissions
from pcatheory.course.platforms import enroll, read_roster
from tests.course.grader.submissions import lay_out

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),PCA (12345),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"Wu, Ada",101,0071,awu,A,4.00,,80.00
"Müller, Bo",102,0072,bmuller,A,EX,,
"No, Cy",103,0073,cno,B,,3.00,
"Student, Test",999,,5f1c0a9e5f1c0a9e5f1c0a9e5f1c0a9e5f1c0a9e,A and B,,,
"""
WORKSHEET = """\
Identifier,"Full name","ID number","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","Ada Wu",0071,awu@example.edu,"Submitted for grading",,100.00,Yes,-,-,"Good.
See lines 1,2,3"
"Participant 12","Bo Müller",0072,bmuller@example.edu,Graded,5.00,100.00,Yes,-,"2 January 2026, 3:04 PM",
"Participant 13","Cy No",0073,cno@example.edu,"No submission",,100.00,Yes,-,-,
"""


def table(header, row):
    people = [("Ada", "Wu", "0071", "awu"), ("Bo", "Müller", "0072", "bmuller"), ("Cy", "No", "0073", "cno")]
    lines = [row.format(first=first, last=last, id=id, user=user) for first, last, id, user in people]
    return "\n".join([header, *lines, ""])


MOODLE = table(
    '"First name",Surname,"ID number",Institution,"Email address","Assignment: PCA (Real)",'
    '"Last downloaded from this course"',
    "{first},{last},{id},,{user}@example.edu,-,1767323045",
)
BLACKBOARD = table(
    '"Last Name","First Name","Username","Student ID","Last Access","PCA [Total Pts: 10 Score] |664617"',
    '"{last}","{first}","{user}","{id}","2026-01-02 03:04:05","Needs Grading"',
)
BRIGHTSPACE = table(
    "OrgDefinedId,Username,Last Name,First Name,PCA Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator",
    "#{id},#{user},{last},{first},,#",
)
GRADESCOPE = table("Name,SID,Email,Role", "{first} {last},{id},{user}@example.edu,Student")


def saved(folder, content):
    return lay_out(folder, {"roster.csv": content}) / "roster.csv"


def enrolled(folder, content, names):
    """The students, the roster and the remarks, for files of these names. `content` may be None."""
    files = names if isinstance(names, dict) else dict.fromkeys(names, "x")
    roster = read_roster(saved(folder, content)) if content else None
    with submissions(lay_out(folder / "download", files), installed()) as (students, _):
        students, remarks = enroll(students, roster) if roster else (students, [])
    return students, roster, " ".join(remarks)
