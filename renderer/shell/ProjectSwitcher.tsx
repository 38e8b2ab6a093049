import { Check, ChevronsUpDown, Folder, FolderPlus, FolderX, Sparkles } from 'lucide-react';
import { DropdownMenu as Menu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { ProjectSummary } from '../../main/desktop/bridge.ts';
import { Keys } from '../components/Keys.tsx';
import { Logo } from '../components/Logo.tsx';
import { Text } from '../components/Text.tsx';
import { addProject, openSample } from '../data/projects.ts';
import { selectProject } from '../stores/project.ts';

export function ProjectSwitcher({
  project,
  projects,
}: {
  project: ProjectSummary;
  projects: ProjectSummary[];
}): ReactNode {
  return (
    // A modal menu would add a style element, which the content security policy forbids.
    <Menu.Root modal={false}>
      <Menu.Trigger className="project-switcher" aria-label={`Project: ${project.name}`}>
        <Logo size={24} />
        <strong className="truncate grow">
          <Text>{project.name}</Text>
        </strong>
        <ChevronsUpDown />
      </Menu.Trigger>
      <Menu.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
        <Menu.RadioGroup value={project.id} onValueChange={selectProject}>
          {projects.map(({ id, name, folder, folderFound }) => (
            <Menu.RadioItem key={id} value={id} textValue={name}>
              {folderFound ? <Folder /> : <FolderX data-tone="warn" />}
              <div className="grow">
                <div className="truncate">
                  <Text>{name}</Text>
                </div>
                <div className="truncate muted small">{folderFound ? folder : 'Folder not found'}</div>
              </div>
              {id === project.id && <Check />}
            </Menu.RadioItem>
          ))}
        </Menu.RadioGroup>
        <Menu.Separator />
        <Menu.Item onSelect={addProject}>
          <FolderPlus /> <span className="grow">Add a project…</span> <Keys keys="mod+o" />
        </Menu.Item>
        <Menu.Item onSelect={openSample}>
          <Sparkles /> Open the sample project
        </Menu.Item>
      </Menu.Content>
    </Menu.Root>
  );
}
